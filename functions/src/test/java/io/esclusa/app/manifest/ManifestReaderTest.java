package io.esclusa.app.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.app.http.Garbling;
import io.esclusa.app.http.Json;
import io.esclusa.error.ApiException;
import io.esclusa.manifest.Kind;
import io.esclusa.quota.QuotaChange;
import org.junit.jupiter.api.Test;

class ManifestReaderTest {
    private static final String MANIFEST = """
            {"accounts": {"shop": {
                "quota": {"tps": 500, "elasticCeiling": 1.5},
                "keys": {"k": {"accessKeySecret": "s"}},
                "queues": {"q": {"dlqPolicy": {"deadLetterTargetQueue": "d", "maxReceiveCount": 5}}, "d": null},
                "topics": {"t": {"subscriptions": {"s": {"endpoint": "queues/q", "filterTag": "paid"}}}},
                "triggers": {"t": {"queue": "q", "url": "https://[::1]:8443/in?code=%20"}}}},
             "applications": {"a": {"refusal": {"status": 503, "body": "busy"}}},
             "flowRules": {"r": {"interface": "SendMessage", "qps": 2e2, "effect": "FAST_FAILURE"}},
             "alertRules": {"r": {"metric": "TPS", "threshold": 0.8, "webhook": "http://example.com/x"}}}""";

    @Test
    void aWholeNumberMayHaveAFractionOfZero() {
        ManifestReader reader = read(MANIFEST.replace("500", "500.0").getBytes(UTF_8));

        assertThat(reader.mistakes()).isEmpty();
        assertThat(reader.manifest().all(Kind.QUOTA).values()).containsExactly(new QuotaChange(500, 1.5, null, null));
    }

    @Test
    void aMisspeltRequiredFieldIsNamedWhereItStands() {
        assertThat(read(MANIFEST.replace("\"tps", "\"tsp").getBytes(UTF_8)).mistakes())
                .singleElement()
                .satisfies(mistake -> {
                    assertThat(mistake.path()).isEqualTo("/accounts/shop/quota/tsp");
                    assertThat(mistake.message()).contains("Unknown field tsp");
                });
    }

    @Test
    void noManifestCrashesTheDecoding() {
        Garbling.neverCrashes(
                MANIFEST,
                json -> read(json).mistakes().forEach(mistake -> {
                    throw ApiException.invalid(mistake.message());
                }));
    }

    private static ManifestReader read(byte[] json) {
        return new ManifestReader(Json.read(json, JsonNode.class));
    }
}
