package io.esclusa.push;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.SecureRandom;
import java.security.Signature;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import javax.security.auth.x500.X500Principal;

/**
 * Wraps a public key in a self-signed X.509 v3 certificate (RFC 5280). The JDK has no public way to do that, but it
 * encodes the name and the key, which leaves only a fixed frame of DER.
 */
final class SelfSigned {
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;

    private static final String VERSION_3 = "a003020102";
    private static final String SHA256_WITH_RSA = "300d06092a864886f70d01010b0500";
    /** The one extension: a critical key usage of digitalSignature. */
    private static final String ONLY_FOR_SIGNATURES = "a3123010300e0603551d0f0101ff040403020780";

    private SelfSigned() {}

    /** It does not expire: a receiver trusts it for where it is served. */
    static String certificate(KeyPair pair) throws GeneralSecurityException {
        byte[] name = new X500Principal("CN=Esclusa push signing").getEncoded();
        byte[] signed = der(
                SEQUENCE,
                hex(VERSION_3),
                der(INTEGER, new BigInteger(126, new SecureRandom()).setBit(126).toByteArray()),
                hex(SHA256_WITH_RSA),
                name,
                der(
                        SEQUENCE,
                        der(UTC_TIME, "200101000000Z".getBytes(UTF_8)),
                        der(GENERALIZED_TIME, "99991231235959Z".getBytes(UTF_8))),
                name,
                pair.getPublic().getEncoded(),
                hex(ONLY_FOR_SIGNATURES));
        Signature signer = Signature.getInstance("SHA256withRSA");
        signer.initSign(pair.getPrivate());
        signer.update(signed);
        byte[] whole = der(SEQUENCE, signed, hex(SHA256_WITH_RSA), der(BIT_STRING, new byte[1], signer.sign()));
        return "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(whole)
                + "\n-----END CERTIFICATE-----\n";
    }

    /** For contents of less than 64 KB. */
    private static byte[] der(int tag, byte[]... contents) {
        int length = Arrays.stream(contents).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xFF) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7F) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(contents).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
