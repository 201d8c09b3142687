package io.esclusa.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The deployment's root secret. Each use gets a key of its own, derived from it. Any thread may call this. */
public final class MasterKey {
    public static final int MIN_LENGTH = 32;
    private static final String HMAC = "HmacSHA256";
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final SecretKeySpec root;
    private final SecretKeySpec sealingKey;
    private final SecureRandom random = new SecureRandom();

    public MasterKey(String text) {
        if (text.length() < MIN_LENGTH) {
            throw new IllegalArgumentException("ESCLUSA_MASTER_KEY must have at least " + MIN_LENGTH + " characters.");
        }
        root = new SecretKeySpec(text.getBytes(UTF_8), HMAC);
        sealingKey = new SecretKeySpec(derive("sealing"), "AES");
    }

    /** A new MAC under the key for that purpose. It is for one thread. */
    public Mac mac(String purpose) {
        return hmac(new SecretKeySpec(derive(purpose), HMAC));
    }

    /** Encrypts a secret. It opens only under the same label, so it cannot be copied into another row. */
    public byte[] seal(String label, String secret) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, label, nonce).doFinal(secret.getBytes(UTF_8));
            return ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array();
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** The secret, unless it was sealed under another master key or label. */
    public Optional<String> open(String label, byte[] sealed) {
        try {
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, label, Arrays.copyOf(sealed, NONCE_BYTES));
            return Optional.of(new String(cipher.doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES), UTF_8));
        } catch (AEADBadTagException wrongKey) {
            return Optional.empty();
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private Cipher cipher(int mode, String label, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, sealingKey, new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(label.getBytes(UTF_8));
        return cipher;
    }

    private byte[] derive(String purpose) {
        return hmac(root).doFinal(purpose.getBytes(UTF_8));
    }

    private static Mac hmac(SecretKeySpec key) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(key);
            return mac;
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
