package io.esclusa.app.manifest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.manifest.Address;
import io.esclusa.manifest.Manifest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a manifest. A section with nothing in it is written too, so that pruning by the result empties it again. */
final class ManifestWriter {
    private final Manifest manifest;
    private final Map<Address, ObjectNode> written = new HashMap<>();
    private final ObjectNode document = Form.MAPPER.createObjectNode();

    private ManifestWriter(Manifest manifest) {
        this.manifest = manifest;
    }

    static ObjectNode write(Manifest manifest, List<Form<?, ?>> forms) {
        ManifestWriter writer = new ManifestWriter(manifest);
        forms.forEach(form -> writer.write(form, List.of(writer.document)));
        return writer.document;
    }

    private <V> void write(Form<V, ?> form, List<ObjectNode> owners) {
        if (!form.isSingle()) {
            owners.forEach(owner -> owner.putObject(form.field()));
        }
        List<ObjectNode> things = new ArrayList<>();
        manifest.all(form.kind()).forEach((address, value) -> {
            ObjectNode owner = written.getOrDefault(address.section().owner(), document);
            ObjectNode thing = form.encodeBriefly(value);
            if (form.isSingle()) {
                owner.set(form.field(), thing);
            } else {
                owner.withObjectProperty(form.field()).set(address.name(), thing);
            }
            written.put(address, thing);
            things.add(thing);
        });
        form.parts().forEach(part -> write(part, things));
    }
}
