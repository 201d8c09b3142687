package io.esclusa.message;

import io.esclusa.error.ApiException;

/** Keeps out text that XML 1.0 cannot carry, so that what one interface takes in, the other can hand out. */
final class XmlText {
    private XmlText() {}

    static void check(String field, String text) {
        for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
            c = text.codePointAt(i);
            if (!isAllowed(c)) {
                throw ApiException.invalid(
                        "%s has the character U+%04X at index %d, which XML cannot carry. Encode binary data as Base64."
                                .formatted(field, c, i));
            }
        }
    }

    private static boolean isAllowed(int c) {
        return (c >= 0x20 && c < 0xD800)
                || c == '\t'
                || c == '\n'
                || c == '\r'
                || (c >= 0xE000 && c <= 0xFFFD)
                || c >= 0x10000;
    }
}
