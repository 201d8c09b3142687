package io.esclusa.app.event;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Pattern;

/** The percent-encoding of attributes in HTTP headers. */
final class HeaderValues {
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Pattern ESCAPE_OF_A_URI = Pattern.compile("%(?!25)");

    private HeaderValues() {}

    /**
     * The specification has senders encode, but the Java SDK, for one, does not. So a value that cannot be the result
     * of encoding stays as it is. In a URI, encoding changes only the percent signs.
     */
    static String decode(String name, String header) {
        String text = utf8(header);
        Pattern unencoded = Attributes.URIS.contains(name) ? ESCAPE_OF_A_URI : STRAY_PERCENT;
        if (unencoded.matcher(header).find()) {
            return text;
        }
        String octets = URLDecoder.decode(header.replace("+", "%2B"), ISO_8859_1);
        return EventJson.text(octets.getBytes(ISO_8859_1)).orElse(text);
    }

    static String encode(String value) {
        StringBuilder header = new StringBuilder();
        for (byte octet : value.getBytes(UTF_8)) {
            boolean plain = octet > ' ' && octet <= '~' && octet != '"' && octet != '%';
            header.append(plain ? Character.toString(octet) : "%%%02X".formatted(octet));
        }
        return header.toString();
    }

    /** The server hands over each byte of a header as one character. */
    private static String utf8(String header) {
        return EventJson.text(header.getBytes(ISO_8859_1)).orElse(header);
    }
}
