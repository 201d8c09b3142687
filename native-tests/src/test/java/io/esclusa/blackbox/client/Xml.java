package io.esclusa.blackbox.client;

import io.esclusa.blackbox.harness.Unchecked;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** An element of a response. Like the SDKs, it finds children by their literal tags. */
public record Xml(Element element) {
    public static Xml parse(String text) {
        return new Xml(Unchecked.get(() -> DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(text)))
                .getDocumentElement()));
    }

    /** Writes an element around markup. */
    public static String tag(String name, Object... content) {
        return Arrays.stream(content)
                .map(Object::toString)
                .collect(Collectors.joining("", "<" + name + ">", "</" + name + ">"));
    }

    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\r", "&#13;");
    }

    public String name() {
        return element.getTagName();
    }

    public List<Xml> children() {
        NodeList nodes = element.getChildNodes();
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .filter(Element.class::isInstance)
                .map(node -> new Xml((Element) node))
                .toList();
    }

    public List<String> childNames() {
        return children().stream().map(Xml::name).toList();
    }

    public List<Xml> all(String name) {
        return children().stream().filter(child -> child.name().equals(name)).toList();
    }

    public Xml child(String name) {
        return all(name).stream()
                .findFirst()
                .orElseThrow(() -> new AssertionError(name() + " has no " + name + ", only " + childNames()));
    }

    public String text(String name) {
        return child(name).element().getTextContent();
    }

    public long number(String name) {
        return Long.parseLong(text(name));
    }
}
