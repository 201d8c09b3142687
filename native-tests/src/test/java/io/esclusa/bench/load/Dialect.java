package io.esclusa.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/** One queue's calls in some protocol, as bytes on the wire. Batches of 1 use the calls for single messages. */
public interface Dialect {
    byte[] send(String body, int count, Shape.Kind kind);

    byte[] receive(int max);

    byte[] delete(List<String> handles);

    /** The receipt handles in the answer to a receive. */
    List<String> handles(String answer);

    static byte[] request(String method, String target, String headers, String body) {
        return (method + " " + target + " HTTP/1.1\r\nHost: 127.0.0.1\r\n" + headers + "Content-Length: "
                        + body.length() + "\r\n\r\n" + body)
                .getBytes(UTF_8);
    }

    /** Each piece of the text that stands between the two marks. */
    static List<String> between(String text, String before, char after) {
        List<String> found = new ArrayList<>();
        for (int at = text.indexOf(before); at >= 0; at = text.indexOf(before, at + 1)) {
            found.add(text.substring(at + before.length(), text.indexOf(after, at + before.length())));
        }
        return found;
    }
}
