package io.esclusa.app.mns.xml;

import io.netty.buffer.Unpooled;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.buffer.impl.BufferImpl;
import java.util.Arrays;

/** Bytes that go out as they are. By way of a StringBuilder, a reply is copied three more times. */
final class Utf8Builder {
    private byte[] bytes;
    private int size;

    Utf8Builder(int capacity) {
        bytes = new byte[capacity];
    }

    @SuppressWarnings("deprecation") // It keeps each character's low byte, which is right for ASCII.
    Utf8Builder ascii(String text) {
        int at = reserve(text.length());
        text.getBytes(0, text.length(), bytes, at);
        return this;
    }

    Utf8Builder ascii(char c) {
        int at = reserve(1);
        bytes[at] = (byte) c;
        return this;
    }

    Utf8Builder bytes(byte[] source, int from, int to) {
        int at = reserve(to - from);
        System.arraycopy(source, from, bytes, at, to - from);
        return this;
    }

    Buffer toBuffer() {
        return BufferImpl.buffer(Unpooled.wrappedBuffer(bytes, 0, size));
    }

    /** Returns where the new bytes go. */
    private int reserve(int length) {
        if (size + length > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + length, bytes.length + bytes.length / 2));
        }
        size += length;
        return size - length;
    }
}
