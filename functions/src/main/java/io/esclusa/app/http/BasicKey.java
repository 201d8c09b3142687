package io.esclusa.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.account.Credential;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** An access key as HTTP Basic presents it. */
public record BasicKey(String accessKeyId, String secret) {
    public static BasicKey parse(@Nullable String header) {
        String pair = decode(AuthorizationHeader.credentials(header, "Basic"));
        int colon = pair.indexOf(':');
        if (colon < 1) {
            throw AuthorizationHeader.refusal(header, "HTTP Basic with an access key's id and secret");
        }
        // A header that was made with echo and base64 has the end of the line in it.
        int lineEnd = pair.endsWith("\r\n") ? 2 : pair.endsWith("\n") ? 1 : 0;
        return new BasicKey(pair.substring(0, colon), pair.substring(colon + 1, pair.length() - lineEnd));
    }

    public void verify(Credential key) {
        if (!key.hasSecret(secret)) {
            throw new ApiException(ErrorCode.SIGNATURE_DOES_NOT_MATCH, "The secret is not that of this access key.");
        }
    }

    private static String decode(@Nullable String base64) {
        try {
            return base64 == null ? "" : new String(Base64.getDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException malformed) {
            return "";
        }
    }

    @Override
    public String toString() {
        return accessKeyId;
    }
}
