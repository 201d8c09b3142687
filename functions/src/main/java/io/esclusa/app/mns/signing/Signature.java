package io.esclusa.app.mns.signing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.esclusa.app.http.AuthorizationHeader;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import java.security.MessageDigest;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What an {@code Authorization} header claims: who signed the request, and with what result. */
public sealed interface Signature permits SignatureV2, SignatureV4 {
    String accessKeyId();

    String claimed();

    /** What the holder of the secret would have claimed. */
    String expected(SignedRequest request, Instant date, String secret);

    static Signature parse(@Nullable String header) {
        Signature signature = SignatureV2.parse(header);
        if (signature == null) {
            signature = SignatureV4.parse(header);
        }
        if (signature == null) {
            throw AuthorizationHeader.refusal(
                    header,
                    "MNS {accessKeyId}:{signature}, or MNS4-HMAC-SHA256 Credential={id}/{scope},Signature={hex}");
        }
        return signature;
    }

    default void verify(SignedRequest request, Instant date, String secret) {
        byte[] expected = expected(request, date, secret).getBytes(ISO_8859_1);
        if (!MessageDigest.isEqual(expected, claimed().getBytes(ISO_8859_1))) {
            throw new ApiException(
                    ErrorCode.SIGNATURE_DOES_NOT_MATCH,
                    "The signature does not match. Check the secret, and that no proxy changes the request.");
        }
    }
}
