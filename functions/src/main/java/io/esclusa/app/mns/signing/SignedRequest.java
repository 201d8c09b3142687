package io.esclusa.app.mns.signing;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a request that a signature covers, exactly as they were sent. Netty shows each byte of the request
 * line and the headers as one character, so ISO 8859-1 gives the bytes back.
 *
 * @param query what follows the {@code ?}, or null if there is none
 */
public record SignedRequest(
        String method, String path, @Nullable String query, MultiMap headers) {
    static final CharSequence CONTENT_MD5 = HttpHeaders.createOptimized("content-md5");
    private static final CharSequence MNS_DATE = HttpHeaders.createOptimized("x-mns-date");
    private static final String MNS_PREFIX = "x-mns-";

    public static SignedRequest of(HttpServerRequest request) {
        return new SignedRequest(request.method().name(), request.path(), request.query(), request.headers());
    }

    /** The text that signature V2 signs. A push to an HTTP endpoint signs the same with RSA. */
    public String stringToSign() {
        StringBuilder text = new StringBuilder(256).append(method).append('\n');
        text.append(header(CONTENT_MD5)).append('\n');
        text.append(header(HttpHeaders.CONTENT_TYPE)).append('\n');
        text.append(date()).append('\n');
        appendMnsHeaders(text);
        text.append(path);
        return (query == null ? text : text.append('?').append(query)).toString();
    }

    /** Empty if the request is undated. */
    String date() {
        String standIn = headers.get(MNS_DATE);
        return standIn == null ? header(HttpHeaders.DATE) : standIn;
    }

    /** Empty if there is none. */
    String header(CharSequence name) {
        String value = headers.get(name);
        return value == null ? "" : value;
    }

    void appendMnsHeaders(StringBuilder text) {
        List<Map.Entry<String, String>> signed = new ArrayList<>(4);
        headers.forEach((name, value) -> {
            if (name.regionMatches(true, 0, MNS_PREFIX, 0, MNS_PREFIX.length())) {
                signed.add(Map.entry(name.toLowerCase(Locale.ROOT), value));
            }
        });
        signed.sort(Map.Entry.comparingByKey());
        for (Map.Entry<String, String> header : signed) {
            text.append(header.getKey()).append(':').append(header.getValue()).append('\n');
        }
    }
}
