package io.esclusa.blackbox.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.blackbox.harness.Unchecked;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signature V2, written from the protocol and sharing no code with the server. */
public final class MnsSigner {
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    private MnsSigner() {}

    public static String httpDate(Instant time) {
        return HTTP_DATE.format(time);
    }

    /** Signs the request as it stands, and adds no other header. */
    public static Request sign(Request request, Account account) {
        Map<String, String> headers = new TreeMap<>();
        request.headers().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
        StringBuilder text = new StringBuilder(request.method()).append('\n');
        for (String name :
                List.of("content-md5", "content-type", headers.containsKey("x-mns-date") ? "x-mns-date" : "date")) {
            text.append(headers.getOrDefault(name, "")).append('\n');
        }
        headers.forEach((name, value) -> {
            if (name.startsWith("x-mns-")) {
                text.append(name).append(':').append(value).append('\n');
            }
        });
        text.append(request.target());
        String signature = Base64.getEncoder().encodeToString(hmac(account.accessKeySecret(), text.toString()));
        return request.with("Authorization", "MNS " + account.accessKeyId() + ":" + signature);
    }

    private static byte[] hmac(String secret, String text) {
        return Unchecked.get(() -> {
            Mac mac = Mac.getInstance("HmacSHA1");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA1"));
            return mac.doFinal(text.getBytes(UTF_8));
        });
    }
}
