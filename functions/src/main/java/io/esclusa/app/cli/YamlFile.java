package io.esclusa.app.cli;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads YAML from its nodes, which know their lines. Numbers are decimal: 060 is 60, and 1:30 is text. */
final class YamlFile {
    /** Aliases could otherwise make a small file endless. */
    private static final int MAX_NODES = 500_000;

    private static final int MAX_DEPTH = 30;
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d{1,30}");
    private static final Pattern FRACTION = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");
    private static final Set<String> TRUE = Set.of("true", "yes", "on");

    private final JsonNodeFactory nodes = JsonNodeFactory.instance;
    private final Map<String, Integer> lines = new HashMap<>();
    private final String name;
    private int count;

    private YamlFile(String name) {
        this.name = name;
    }

    static Document parse(String name, byte[] content) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(MAX_NODES);
        options.setCodePointLimit(Integer.MAX_VALUE);
        StreamReader text = new StreamReader(new UnicodeReader(new ByteArrayInputStream(content)));
        try {
            Node root = new Composer(new ParserImpl(text, options), new Resolver(), options).getSingleNode();
            YamlFile file = new YamlFile(name);
            JsonNode tree = root == null ? MissingNode.getInstance() : file.convert(root, JsonPointer.empty(), 0);
            return new Document(name, tree, file.lines);
        } catch (MarkedYAMLException syntax) {
            // Not its message, which quotes the line, and with it any secret.
            String context = syntax.getContext() == null || syntax.getContextMark() == null
                    ? ""
                    : ", %s from line %d"
                            .formatted(
                                    syntax.getContext(), syntax.getContextMark().getLine() + 1);
            int line = syntax.getProblemMark().getLine() + 1;
            throw new Failure(
                    Exit.MISTAKE,
                    Document.mistake(name, line, "This is not valid YAML: " + syntax.getProblem() + context + "."));
        } catch (NumberFormatException badEscape) {
            // The library lets this through.
            throw new Failure(
                    Exit.MISTAKE,
                    Document.mistake(
                            name, text.getLine() + 1, "This is not valid YAML: an escape names no character."));
        } catch (YAMLException unreadable) {
            String cause = unreadable.getCause() instanceof CharacterCodingException
                    ? "it is not in UTF-8"
                    : unreadable.getMessage();
            throw new Failure(
                    Exit.MISTAKE,
                    Document.mistake(
                            name,
                            text.getLine() + 1,
                            "At this line or soon after, the file cannot be read: " + cause + "."));
        }
    }

    private JsonNode convert(Node node, JsonPointer at, int depth) {
        if (++count > MAX_NODES || depth > MAX_DEPTH) {
            throw mistake(node, "This is nested too deeply, or its aliases expand to too much.");
        }
        if (!node.getTag().startsWith(Tag.PREFIX)) {
            throw mistake(node, "A manifest has no tags such as " + node.getTag() + ".");
        }
        if (node instanceof MappingNode mapping) {
            return object(mapping, at, depth + 1);
        }
        if (node instanceof SequenceNode sequence) {
            ArrayNode array = nodes.arrayNode();
            sequence.getValue().forEach(item -> array.add(convert(item, at.appendIndex(array.size()), depth + 1)));
            return array;
        }
        return scalar((ScalarNode) node);
    }

    private ObjectNode object(MappingNode mapping, JsonPointer at, int depth) {
        ObjectNode object = nodes.objectNode();
        List<Node> merged = new ArrayList<>();
        for (NodeTuple field : mapping.getValue()) {
            Node value = field.getValueNode();
            if (!(field.getKeyNode() instanceof ScalarNode key)) {
                throw mistake(field.getKeyNode(), "A name must be text.");
            } else if (key.getTag().equals(Tag.MERGE)) {
                merged.addAll(value instanceof SequenceNode several ? several.getValue() : List.of(value));
            } else if (object.has(key.getValue())) {
                throw mistake(key, key.getValue() + " is given twice.");
            } else {
                JsonPointer inner = at.appendProperty(key.getValue());
                lines.putIfAbsent(inner.toString(), key.getStartMark().getLine() + 1);
                object.set(key.getValue(), convert(value, inner, depth));
            }
        }
        for (Node source : merged) {
            if (!(source instanceof MappingNode)) {
                throw mistake(source, "Only fields can be merged with <<.");
            }
            convert(source, at, depth)
                    .properties()
                    .forEach(field -> object.putIfAbsent(field.getKey(), field.getValue()));
        }
        return object;
    }

    private JsonNode scalar(ScalarNode scalar) {
        String text = scalar.getValue();
        Tag tag = scalar.getTag();
        if (tag.equals(Tag.NULL)) {
            return nodes.nullNode();
        }
        if (tag.equals(Tag.BOOL)) {
            return nodes.booleanNode(TRUE.contains(text.toLowerCase(Locale.ROOT)));
        }
        String digits = tag.equals(Tag.INT) || tag.equals(Tag.FLOAT) ? text.replace("_", "") : "";
        if (WHOLE.matcher(digits).matches()) {
            return nodes.numberNode(new BigInteger(digits));
        }
        return FRACTION.matcher(digits).matches() ? nodes.numberNode(Double.parseDouble(digits)) : nodes.textNode(text);
    }

    private Failure mistake(Node node, String message) {
        return new Failure(
                Exit.MISTAKE, Document.mistake(name, node.getStartMark().getLine() + 1, message));
    }
}
