package io.esclusa.app.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaseUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            X-Other           | x                                       | http://mapped:9000
            X-Forwarded-Proto | https, http                             | https://mapped:9000
            X-Forwarded-Host  | queues.example.test                     | http://queues.example.test
            Forwarded         | for=a;proto=https;host="[::1]:8443", b  | https://[::1]:8443
            X-Forwarded-Proto | javascript                              | http://mapped:9000
            X-Forwarded-Host  | a/<b>                                   | http://mapped:9000
            """)
    void theUrlIsTheOneThatTheClientUsed(String header, String value, String url) {
        MultiMap headers = HttpHeaders.headers().add("Host", "mapped:9000").add(header, value);

        assertThat(BaseUrl.of(headers, "http")).isEqualTo(url);
    }
}
