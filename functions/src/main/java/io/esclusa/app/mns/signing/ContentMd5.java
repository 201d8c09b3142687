package io.esclusa.app.mns.signing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/** The {@code Content-MD5} header: Base64 of the digest as documented, Base64 of its hex as SDKs send, or bare hex. */
public final class ContentMd5 {
    private static final int HEX_DIGITS = 32;

    private ContentMd5() {}

    public static void verify(SignedRequest request, byte[] body) {
        String claimed = request.header(SignedRequest.CONTENT_MD5);
        if (!claimed.isEmpty() && !Arrays.equals(decode(claimed), digest(body))) {
            throw new ApiException(ErrorCode.INVALID_DIGEST, "Content-MD5 is not the MD5 of the body.");
        }
    }

    private static byte[] decode(String claimed) {
        try {
            if (claimed.length() == HEX_DIGITS) {
                return HexFormat.of().parseHex(claimed);
            }
            byte[] decoded = Base64.getDecoder().decode(claimed);
            return decoded.length == HEX_DIGITS ? HexFormat.of().parseHex(new String(decoded, ISO_8859_1)) : decoded;
        } catch (IllegalArgumentException malformed) {
            throw new ApiException(ErrorCode.INVALID_DIGEST, "Content-MD5 is neither Base64 nor hexadecimal.");
        }
    }

    private static byte[] digest(byte[] body) {
        try {
            return MessageDigest.getInstance("MD5").digest(body);
        } catch (NoSuchAlgorithmException missing) {
            throw new IllegalStateException(missing);
        }
    }
}
