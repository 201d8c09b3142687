package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.app.manifest.Numbers;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;
import org.yaml.snakeyaml.serializer.Serializer;

/** Writes a manifest as YAML, in ASCII. Text that looks like a number or a truth value is quoted. */
final class YamlText {
    private static final Pattern PRINTABLE = Pattern.compile("[\\x20-\\x7E]+");

    private YamlText() {}

    static String of(JsonNode manifest) {
        DumperOptions options = new DumperOptions();
        options.setAllowUnicode(false);
        options.setSplitLines(false);
        StringWriter text = new StringWriter();
        Serializer serializer = new Serializer(new Emitter(text, options), new Resolver(), options, null);
        try {
            serializer.open();
            serializer.serialize(node(manifest));
            serializer.close();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static Node node(JsonNode value) {
        if (value.isObject()) {
            List<NodeTuple> fields = value.properties().stream()
                    .map(field -> new NodeTuple(text(field.getKey()), node(field.getValue())))
                    .toList();
            return new MappingNode(Tag.MAP, fields, FlowStyle.BLOCK);
        }
        if (value.isNumber()) {
            String number = Numbers.plain(value.decimalValue());
            return new ScalarNode(number.contains(".") ? Tag.FLOAT : Tag.INT, number, null, null, ScalarStyle.PLAIN);
        }
        return value.isBoolean()
                ? new ScalarNode(Tag.BOOL, value.asText(), null, null, ScalarStyle.PLAIN)
                : text(value.asText());
    }

    private static Node text(String text) {
        ScalarStyle style = PRINTABLE.matcher(text).matches() ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED;
        return new ScalarNode(Tag.STR, text, null, null, style);
    }
}
