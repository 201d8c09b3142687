package io.esclusa.app.mns.signing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.app.http.AuthorizationHeader;
import io.esclusa.app.http.Query;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code MNS4-HMAC-SHA256 Credential={accessKeyId}/{scope},Signature={hex}}, which the Java SDK can be set to send.
 *
 * @param scope {@code {yyyyMMdd}/{region}/mns/aliyun_v4_request}, with any region
 */
record SignatureV4(String accessKeyId, String scope, String claimed) implements Signature {
    private static final String SCHEME = "MNS4-HMAC-SHA256";
    private static final Pattern CREDENTIALS =
            Pattern.compile("Credential=([^/]+)/(\\d{8}/[^/]*/mns/aliyun_v4_request), ?Signature=(\\w+)");
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    static @Nullable Signature parse(@Nullable String header) {
        String credentials = AuthorizationHeader.credentials(header, SCHEME);
        Matcher parts = CREDENTIALS.matcher(credentials == null ? "" : credentials);
        return parts.matches() ? new SignatureV4(parts.group(1), parts.group(2), parts.group(3)) : null;
    }

    @Override
    public String expected(SignedRequest request, Instant date, String secret) {
        String timestamp = TIMESTAMP.format(date);
        // The day comes from the date, not from the scope, so that a key derived for one day signs for no other.
        byte[] key = Hmac.SHA256.of(("aliyun_v4" + secret).getBytes(UTF_8), timestamp.substring(0, 8));
        for (String part : scope.substring(9).split("/", -1)) {
            key = Hmac.SHA256.of(key, part);
        }
        return HexFormat.of().formatHex(Hmac.SHA256.of(key, stringToSign(request, timestamp)));
    }

    private String stringToSign(SignedRequest request, String timestamp) {
        String path = encode(request.path()).replace("%2F", "/");
        StringBuilder text = new StringBuilder(
                String.join("\n", SCHEME, timestamp, scope, request.method(), path, canonicalQuery(request), ""));
        for (String name : List.of("content-md5", "content-type")) {
            if (request.headers().contains(name)) {
                text.append(name).append(':').append(request.header(name)).append('\n');
            }
        }
        request.appendMnsHeaders(text);
        return text.append('\n').toString();
    }

    private static String canonicalQuery(SignedRequest request) {
        return Query.parse(request.query()).items().stream()
                .map(item -> Map.entry(encode(item.name().toLowerCase(Locale.ROOT)), encode(item.rawValue())))
                .sorted(Map.Entry.comparingByKey())
                .map(item -> item.getValue().isEmpty() ? item.getKey() : item.getKey() + "=" + item.getValue())
                .collect(Collectors.joining("&"));
    }

    /** RFC 3986, from which form encoding differs in three characters. */
    private static String encode(String raw) {
        return URLEncoder.encode(raw, ISO_8859_1)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }
}
