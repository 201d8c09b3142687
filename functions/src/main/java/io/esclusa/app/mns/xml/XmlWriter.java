package io.esclusa.app.mns.xml;

import io.esclusa.app.http.Reply;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a response in the one form that every SDK can read: the default namespace without a trailing slash,
 * indentation, no CDATA, and booleans as {@code True} and {@code False}.
 */
public final class XmlWriter {
    private static final String NAMESPACE = "http://mns.aliyuncs.com/doc/v1";
    private static final String SPACES = " ".repeat(16);
    private static final char REPLACEMENT = 0xFFFD;

    private final StringBuilder xml = new StringBuilder(1024);
    private final Deque<String> open = new ArrayDeque<>(4);

    public XmlWriter(String root) {
        xml.append("<?xml version=\"1.0\" ?>\n<").append(root).append(" xmlns=\"" + NAMESPACE + "\">\n");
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
        startTag(name).append('\n');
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
        escape(text);
        return endTag(name);
    }

    public XmlWriter number(String name, long value) {
        startTag(name).append(value);
        return endTag(name);
    }

    public XmlWriter flag(String name, boolean value) {
        return text(name, value ? "True" : "False");
    }

    public Reply reply(int status) {
        return Reply.of(status, finish());
    }

    public String finish() {
        return end().xml.toString();
    }

    private StringBuilder indent() {
        return xml.append(SPACES, 0, 2 * open.size());
    }

    private StringBuilder startTag(String name) {
        return indent().append('<').append(name).append('>');
    }

    private XmlWriter endTag(String name) {
        xml.append("</").append(name).append(">\n");
        return this;
    }

    private void escape(String text) {
        int plainFrom = 0;
        for (int i = 0; i < text.length(); i++) {
            String escaped = escaped(text.charAt(i));
            if (escaped != null) {
                xml.append(text, plainFrom, i).append(escaped);
                plainFrom = i + 1;
            }
        }
        // A whole string is copied in bulk, and a part of one character by character.
        xml.append(text.substring(plainFrom));
    }

    private static @Nullable String escaped(char c) {
        if (c > '>' && c <= REPLACEMENT) {
            return null;
        }
        return switch (c) {
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '&' -> "&amp;";
            case '\r' -> "&#13;";
            case '\n', '\t' -> null;
            // XML has no way to write these. Messages never hold them, but an error may quote one.
            default -> c < ' ' || c > REPLACEMENT ? String.valueOf(REPLACEMENT) : null;
        };
    }
}
