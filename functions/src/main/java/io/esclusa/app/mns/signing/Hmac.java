package io.esclusa.app.mns.signing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Keyed hashes of request text. Each thread keeps its own {@link Mac}, as making one costs more than using it. */
final class Hmac {
    static final Hmac SHA1 = new Hmac("HmacSHA1");
    static final Hmac SHA256 = new Hmac("HmacSHA256");

    private final String algorithm;

    @SuppressWarnings("ThreadLocalUsage") // There are only the two instances above.
    private final ThreadLocal<Mac> perThread = new ThreadLocal<>();

    private Hmac(String algorithm) {
        this.algorithm = algorithm;
    }

    byte[] of(byte[] key, String text) {
        try {
            Mac mac = perThread.get();
            if (mac == null) {
                mac = Mac.getInstance(algorithm);
                perThread.set(mac);
            }
            mac.init(new SecretKeySpec(key, algorithm));
            return mac.doFinal(text.getBytes(ISO_8859_1));
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException(missing);
        }
    }
}
