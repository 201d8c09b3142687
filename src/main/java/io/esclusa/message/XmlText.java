package io.esclusa.message;

import io.esclusa.error.ApiException;

/** Keeps out text that XML 1.0 cannot carry, so that what one interface takes in, the other can hand out. */
final class XmlText {
    private static final int CHUNK_CHARS = 128;

    private XmlText() {}

    /** It reads in chunks, because the native executable makes a call for each {@code charAt}. */
    static void check(String field, String text) {
        char[] chunk = new char[Math.min(text.length(), CHUNK_CHARS)];
        for (int start = 0; start < text.length(); start += CHUNK_CHARS) {
            int length = Math.min(chunk.length, text.length() - start);
            text.getChars(start, start + length, chunk, 0);
            for (int i = 0; i < length; i++) {
                if (chunk[i] < ' ' || chunk[i] >= Character.MIN_SURROGATE) {
                    checkAt(field, text, start + i);
                }
            }
        }
    }

    private static void checkAt(String field, String text, int index) {
        int c = Character.isLowSurrogate(text.charAt(index))
                ? text.codePointBefore(index + 1)
                : text.codePointAt(index);
        if (!isAllowed(c)) {
            throw ApiException.invalid(
                    "%s has the character U+%04X at index %d, which XML cannot carry. Encode binary data as Base64."
                            .formatted(field, c, index));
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
