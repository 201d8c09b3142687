package io.esclusa.blackbox.bounds;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Unchecked;
import io.esclusa.blackbox.harness.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** Bare connections that send what they are told to, whole or not, and read only when asked. */
final class Crowd implements AutoCloseable {
    private final Endpoint endpoint;
    private final List<Member> members = new ArrayList<>();

    Crowd(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    static String wire(Request request) {
        StringBuilder text =
                new StringBuilder(request.method() + " " + request.target() + " HTTP/1.1\r\nHost: test\r\n");
        request.headers().forEach((name, value) -> text.append(name + ": " + value + "\r\n"));
        return text + "Content-Length: " + request.body().length() + "\r\n\r\n"
                + request.body().toString(ISO_8859_1);
    }

    static String allButTheLastByte(Request request) {
        String whole = wire(request);
        return whole.substring(0, whole.length() - 1);
    }

    Member join(String text) {
        return join(1, text).get(0);
    }

    /** Opens this many more connections, and returns when each has sent the text or been cut off. */
    List<Member> join(int count, String text) {
        ByteBuffer bytes = ByteBuffer.allocateDirect(text.length())
                .put(text.getBytes(ISO_8859_1))
                .flip();
        List<Member> joined = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            joined.add(new Member(Unchecked.get(this::connect), bytes.duplicate()));
            members.add(joined.get(i));
            joined.get(i).push();
        }
        Wait.until(
                "all is sent",
                () -> joined.stream().filter(member -> !member.push()).count() == 0);
        return joined;
    }

    private SocketChannel connect() throws IOException {
        SocketChannel socket = SocketChannel.open().setOption(StandardSocketOptions.SO_RCVBUF, 8192);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), endpoint.port()));
        socket.configureBlocking(false);
        return socket;
    }

    @Override
    public void close() throws IOException {
        for (Member member : members) {
            member.socket.close();
        }
    }

    static final class Member {
        private final SocketChannel socket;
        private final StringBuilder heard = new StringBuilder();
        private ByteBuffer unsent;
        private boolean cutOff;

        private Member(SocketChannel socket, ByteBuffer unsent) {
            this.socket = socket;
            this.unsent = unsent;
        }

        void send(String text) {
            unsent = ByteBuffer.wrap(text.getBytes(ISO_8859_1));
            Wait.until("all is sent", this::push);
        }

        /** All that the server has sent so far. */
        String heard() {
            ByteBuffer piece = ByteBuffer.allocate(8192);
            try {
                int length;
                while ((length = socket.read(piece.clear())) > 0) {
                    heard.append(new String(piece.array(), 0, length, ISO_8859_1));
                }
                cutOff |= length < 0;
            } catch (IOException reset) {
                cutOff = true;
            }
            return heard.toString();
        }

        String hear(String words) {
            return Wait.until("it hears " + words, this::heard, text -> text.contains(words));
        }

        boolean isCutOff() {
            heard();
            return cutOff;
        }

        /** Whether there is nothing left to send. */
        private boolean push() {
            try {
                socket.write(unsent);
            } catch (IOException reset) {
                unsent.position(unsent.limit());
            }
            return !unsent.hasRemaining();
        }
    }
}
