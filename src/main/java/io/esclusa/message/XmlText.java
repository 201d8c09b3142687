package io.esclusa.message;

import io.esclusa.error.ApiException;

/** Keeps out text that XML 1.0 cannot carry, so that what one interface takes in, the other can hand out. */
final class XmlText {
    private XmlText() {}

    static void check(String field, String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c >= 0x20 && c < 0xD800) || c == '\t' || c == '\n' || c == '\r' || (c >= 0xE000 && c <= 0xFFFD)) {
                continue;
            }
            if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                throw ApiException.invalid(
                        "%s has the character U+%04X at index %d, which XML cannot carry. Encode binary data as Base64."
                                .formatted(field, (int) c, i));
            }
            i++;
        }
    }
}
