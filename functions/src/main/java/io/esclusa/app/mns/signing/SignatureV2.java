package io.esclusa.app.mns.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.app.http.AuthorizationHeader;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** {@code MNS {accessKeyId}:{Base64(HMAC-SHA1(secret, stringToSign))}}, the default of every SDK. */
record SignatureV2(String accessKeyId, String claimed) implements Signature {
    static @Nullable Signature parse(@Nullable String header) {
        String credentials = AuthorizationHeader.credentials(header, "MNS");
        int colon = credentials == null ? -1 : credentials.lastIndexOf(':');
        return credentials == null || colon < 1 || colon == credentials.length() - 1
                ? null
                : new SignatureV2(credentials.substring(0, colon), credentials.substring(colon + 1));
    }

    @Override
    public String expected(SignedRequest request, Instant date, String secret) {
        return Base64.getEncoder().encodeToString(Hmac.SHA1.of(secret.getBytes(UTF_8), request.stringToSign()));
    }
}
