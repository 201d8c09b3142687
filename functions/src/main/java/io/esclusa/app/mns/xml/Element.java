package io.esclusa.app.mns.xml;

import io.esclusa.error.ApiException;
import io.esclusa.error.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An element of a request. Children that nobody asks for are ignored, because SDKs send some that mean nothing here.
 *
 * @param characters its text, up to its first child
 */
public record Element(String name, String characters, List<Element> children) {
    public Element named(String expected) {
        if (!name.equals(expected)) {
            throw ApiException.invalid("Expected the element %s, but found %.100s.".formatted(expected, name));
        }
        return this;
    }

    /** Its text, exactly as sent. */
    public String text() {
        if (!children.isEmpty()) {
            throw ApiException.invalid(name + " holds text, not elements. Write < as &lt; and & as &amp;.");
        }
        return characters;
    }

    /** Its children, which must all have this name: to skip one would lose it. */
    public List<Element> listOf(String childName) {
        if (!characters.isBlank()) {
            throw ApiException.invalid("%s holds %s elements, not text.".formatted(name, childName));
        }
        children.forEach(child -> child.named(childName));
        return children;
    }

    public @Nullable Element child(String childName) {
        Element found = null;
        for (Element child : children) {
            if (child.name.equals(childName)) {
                if (found != null) {
                    throw ApiException.invalid("%s has more than one %s.".formatted(name, childName));
                }
                found = child;
            }
        }
        return found;
    }

    public @Nullable String textOf(String childName) {
        Element child = child(childName);
        return child == null ? null : child.text();
    }

    public String requiredTextOf(String childName) {
        String text = textOf(childName);
        if (text == null) {
            throw ApiException.invalid("%s needs a %s.".formatted(name, childName));
        }
        return text;
    }

    /** A name or keyword without the white space around it. An empty one counts as left out. */
    public @Nullable String wordOf(String childName) {
        String text = textOf(childName);
        return text == null || text.isBlank() ? null : text.strip();
    }

    /** The child that the range is named after. */
    public @Nullable Integer numberOf(Range range) {
        String text = textOf(range.field());
        return text == null ? null : range.parse(text);
    }

    public @Nullable Boolean flagOf(String childName) {
        String word = wordOf(childName);
        if (word != null && !word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
            throw ApiException.invalid(childName + " must be True or False.");
        }
        return word == null ? null : Boolean.valueOf(word);
    }
}
