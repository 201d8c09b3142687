package io.esclusa.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;

/**
 * What the sender gave, in its stored form. Numbers are big-endian, and text is UTF-8 after an int32 of its length:
 *
 * <pre>
 * content    = md5[16] body:text properties(user) properties(system)
 * properties = count:int8 (type:int8 name:text value:text)*
 * </pre>
 */
public record Content(String bodyMd5, String body, List<Property> userProperties, List<Property> systemProperties) {
    static final int MD5_BYTES = 16;
    static final HexFormat HEX = HexFormat.of().withUpperCase();

    /** A type is stored as its place in this list. */
    private static final List<Property.Type> TYPES =
            List.of(Property.Type.STRING, Property.Type.NUMBER, Property.Type.BOOLEAN, Property.Type.BINARY);

    static Buffer write(byte[] body, List<Property> userProperties, List<Property> systemProperties) {
        Buffer out = Buffer.buffer(MD5_BYTES + Integer.BYTES + body.length + 2).appendBytes(md5(body));
        writeText(out, body);
        writeProperties(out, userProperties);
        writeProperties(out, systemProperties);
        return out;
    }

    /** Reads one content from a heap buffer. */
    public static Content read(ByteBuffer in) {
        return new Content(readHex(in, MD5_BYTES), readText(in), readProperties(in), readProperties(in));
    }

    public static String readHex(ByteBuffer in, int length) {
        int start = in.arrayOffset() + skip(in, length);
        return HEX.formatHex(in.array(), start, start + length);
    }

    private static byte[] md5(byte[] body) {
        try {
            return MessageDigest.getInstance("MD5").digest(body);
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static void writeProperties(Buffer out, List<Property> properties) {
        out.appendByte((byte) properties.size());
        for (Property property : properties) {
            out.appendByte((byte) TYPES.indexOf(property.type()));
            writeText(out, property.name().getBytes(UTF_8));
            writeText(out, property.value().getBytes(UTF_8));
        }
    }

    private static List<Property> readProperties(ByteBuffer in) {
        Property[] properties = new Property[in.get()];
        for (int i = 0; i < properties.length; i++) {
            Property.Type type = TYPES.get(in.get());
            properties[i] = new Property(readText(in), readText(in), type);
        }
        return List.of(properties);
    }

    private static void writeText(Buffer out, byte[] text) {
        out.appendInt(text.length).appendBytes(text);
    }

    private static String readText(ByteBuffer in) {
        int length = in.getInt();
        int start = in.arrayOffset() + skip(in, length);
        return new String(in.array(), start, length, UTF_8);
    }

    /** Moves past some bytes, and returns where they start. */
    private static int skip(ByteBuffer in, int length) {
        int start = in.position();
        in.position(start + length);
        return start;
    }
}
