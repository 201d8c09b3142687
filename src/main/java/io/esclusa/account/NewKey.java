package io.esclusa.account;

import io.esclusa.error.ApiException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An access key with its secret, which is shown only when the key is made. */
public record NewKey(String accessKeyId, String accessKeySecret) {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9._-]{1,128}");

    public NewKey {
        if (!isWellFormedId(accessKeyId)) {
            throw ApiException.invalid("An access key id has 1 to 128 letters, digits, dots, hyphens and underscores.");
        }
        if (accessKeySecret.isEmpty() || accessKeySecret.length() > 256) {
            throw ApiException.invalid("An access key secret has 1 to 256 characters.");
        }
    }

    public static NewKey generate() {
        return new NewKey("ESC" + Tokens.random(21), Tokens.random(40));
    }

    public static boolean isWellFormedId(String accessKeyId) {
        return ID.matcher(accessKeyId).matches();
    }

    /** The time that it takes says nothing of the secrets. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NewKey key
                && accessKeyId.equals(key.accessKeyId)
                && Tokens.matches(accessKeySecret, key.accessKeySecret);
    }

    @Override
    public int hashCode() {
        return accessKeyId.hashCode();
    }

    @Override
    public String toString() {
        return accessKeyId;
    }
}
