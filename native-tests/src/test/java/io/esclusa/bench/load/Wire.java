package io.esclusa.bench.load;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One keep-alive connection, with just enough HTTP for answers that state their length. */
final class Wire {
    private static final List<String> LENGTH = List.of("\r\ncontent-length: ", "\r\nContent-Length: ");

    final Conversation conversation;
    private final SocketChannel channel;
    private final SelectionKey key;
    private ByteBuffer unsent = ByteBuffer.allocate(0);
    private ByteBuffer received = ByteBuffer.allocate(8192);
    long sentAtNanos;

    record Answer(int status, String body) {}

    Wire(Selector selector, int port, Conversation conversation) throws IOException {
        this.conversation = conversation;
        channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        channel.socket().setTcpNoDelay(true);
        channel.configureBlocking(false);
        key = channel.register(selector, SelectionKey.OP_READ, this);
    }

    void send(byte[] request) throws IOException {
        sentAtNanos = System.nanoTime();
        unsent = ByteBuffer.wrap(request);
        flush();
    }

    void flush() throws IOException {
        channel.write(unsent);
        key.interestOps(unsent.hasRemaining() ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
    }

    /** Returns the answer once it is whole, and until then null. */
    Answer read() throws IOException {
        if (channel.read(received) < 0) {
            throw new IOException("The server closed a connection");
        }
        String start = text(0, Math.min(received.position(), 1024));
        int headLength = start.indexOf("\r\n\r\n") + 4;
        if (headLength < 4) {
            return null;
        }
        String head = start.substring(0, headLength);
        int bodyLength = bodyLength(head);
        if (received.position() < headLength + bodyLength) {
            if (received.capacity() < headLength + bodyLength) {
                received = ByteBuffer.allocate(headLength + bodyLength).put(received.flip());
            }
            return null;
        }
        received.clear();
        return new Answer(Integer.parseInt(head, 9, 12, 10), text(headLength, bodyLength));
    }

    void close() throws IOException {
        channel.close();
    }

    private static int bodyLength(String head) {
        for (String spelling : LENGTH) {
            int at = head.indexOf(spelling);
            if (at >= 0) {
                return Integer.parseInt(head, at + spelling.length(), head.indexOf('\r', at + 1), 10);
            }
        }
        return 0;
    }

    private String text(int from, int length) {
        return new String(received.array(), received.arrayOffset() + from, length, StandardCharsets.ISO_8859_1);
    }
}
