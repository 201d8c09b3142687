package io.esclusa.app.mns.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.app.http.Reply;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a response in the one form that every SDK can read: the default namespace without a trailing slash,
 * indentation, no CDATA, and booleans as {@code True} and {@code False}. Names must be ASCII.
 */
public final class XmlWriter {
    private static final String NAMESPACE = "http://mns.aliyuncs.com/doc/v1";
    private static final int USUAL_BYTES = 256;
    private static final String REPLACEMENT = "&#xFFFD;";

    /** U+FFFE and U+FFFF are EF BF BE and EF BF BF. */
    private static final int NONCHARACTER_LEAD = 0xEF;

    /** What stands for a byte, or null if it stands for itself. */
    private static final @Nullable String[] ESCAPES = escapes();

    private final Utf8Builder xml;
    private final Deque<String> open = new ArrayDeque<>(4);

    public XmlWriter(String root) {
        this(root, 0);
    }

    /** Makes room for about this much content at once. */
    public XmlWriter(String root, int contentBytes) {
        xml = new Utf8Builder(USUAL_BYTES + contentBytes);
        xml.ascii("<?xml version=\"1.0\" ?>\n<").ascii(root).ascii(" xmlns=\"" + NAMESPACE + "\">\n");
        open.push(root);
    }

    /** Adds one child of this name for each entry. */
    public <T> XmlWriter each(String name, List<T> entries, BiConsumer<XmlWriter, T> content) {
        for (T entry : entries) {
            begin(name);
            content.accept(this, entry);
            end();
        }
        return this;
    }

    public XmlWriter begin(String name) {
        startTag(name).ascii('\n');
        open.push(name);
        return this;
    }

    public XmlWriter end() {
        String name = open.pop();
        indent();
        return endTag(name);
    }

    /** Adds nothing if there is no text. */
    public XmlWriter text(String name, @Nullable String text) {
        if (text == null) {
            return this;
        }
        startTag(name);
        escape(text.getBytes(UTF_8));
        return endTag(name);
    }

    public XmlWriter number(String name, long value) {
        startTag(name).ascii(Long.toString(value));
        return endTag(name);
    }

    public XmlWriter flag(String name, boolean value) {
        return text(name, value ? "True" : "False");
    }

    public Reply reply(int status) {
        return Reply.of(status, end().xml.toBuffer());
    }

    public String finish() {
        return end().xml.toBuffer().toString();
    }

    private Utf8Builder indent() {
        for (int spaces = 2 * open.size(); spaces > 0; spaces--) {
            xml.ascii(' ');
        }
        return xml;
    }

    private Utf8Builder startTag(String name) {
        return indent().ascii('<').ascii(name).ascii('>');
    }

    private XmlWriter endTag(String name) {
        xml.ascii('<').ascii('/').ascii(name).ascii('>').ascii('\n');
        return this;
    }

    private void escape(byte[] text) {
        int written = 0;
        for (int at = nextEscape(text, 0); at < text.length; at = nextEscape(text, at + 1)) {
            boolean lead = (text[at] & 0xFF) == NONCHARACTER_LEAD;
            if (!lead || (text[at + 1] == (byte) 0xBF && (text[at + 2] & 0xFE) == 0xBE)) {
                xml.bytes(text, written, at).ascii(Objects.requireNonNull(ESCAPES[text[at] & 0xFF]));
                written = at + (lead ? 3 : 1);
            }
        }
        xml.bytes(text, written, text.length);
    }

    private static int nextEscape(byte[] text, int from) {
        for (int at = from; at < text.length; at++) {
            if (ESCAPES[text[at] & 0xFF] != null) {
                return at;
            }
        }
        return text.length;
    }

    private static @Nullable String[] escapes() {
        @Nullable String[] escapes = new String[256];
        // XML has no way to write these. Messages never hold them, but an error may quote one.
        Arrays.fill(escapes, 0, ' ', REPLACEMENT);
        escapes[NONCHARACTER_LEAD] = REPLACEMENT;
        escapes['\n'] = null;
        escapes['\t'] = null;
        escapes['\r'] = "&#13;";
        escapes['<'] = "&lt;";
        escapes['>'] = "&gt;";
        escapes['&'] = "&amp;";
        return escapes;
    }
}
