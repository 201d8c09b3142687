package io.esclusa.app.manifest;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.error.ApiException;
import io.esclusa.manifest.Address;
import io.esclusa.manifest.Manifest;
import io.esclusa.manifest.Mistake;
import io.esclusa.manifest.Section;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes a manifest thing by thing, so that one mistake does not hide the next. */
final class ManifestReader {
    private final JsonNode document;
    private final Manifest manifest = new Manifest();
    private final List<MistakeJson> mistakes = new ArrayList<>();

    ManifestReader(JsonNode document) {
        this.document = document;
        JsonPointer top = JsonPointer.empty();
        if (isObject(top, "A manifest must be an object, with fields such as accounts and flowRules.")) {
            attempt(top, "", () -> Form.bind(document, ManifestJson.class, Forms.TOP));
            Forms.TOP.forEach(form -> readSection(form, null, top));
        }
    }

    Manifest manifest() {
        return manifest;
    }

    List<MistakeJson> mistakes() {
        return mistakes;
    }

    /** Finds the place of a mistake that showed only in applying. */
    MistakeJson place(Mistake mistake) {
        return MistakeJson.in(document, pointerTo(mistake.address()), mistake.address() + ": ", mistake.message());
    }

    private static JsonPointer pointerTo(Address address) {
        Address owner = address.section().owner();
        Form<?, ?> form = Forms.of(address.kind());
        JsonPointer section = (owner == null ? JsonPointer.empty() : pointerTo(owner)).appendProperty(form.field());
        return form.isSingle() ? section : section.appendProperty(address.name());
    }

    private <V> void readSection(Form<V, ?> form, @Nullable Address owner, JsonPointer ownerAt) {
        JsonPointer at = ownerAt.appendProperty(form.field());
        if (!document.at(ownerAt).hasNonNull(form.field())) {
            return;
        }
        if (form.isSingle()) {
            readThing(form, owner, "", at);
        } else if (isObject(
                at,
                form.field() + " must be an object, with each " + form.kind().label() + " under its name.")) {
            manifest.list(new Section(form.kind(), owner));
            document.at(at)
                    .fieldNames()
                    .forEachRemaining(name -> readThing(form, owner, name, at.appendProperty(name)));
        }
    }

    /** A name with nothing under it is a thing with no fields. */
    private <V> void readThing(Form<V, ?> form, @Nullable Address owner, String name, JsonPointer at) {
        Address address = new Section(form.kind(), owner).at(name);
        JsonNode node = document.at(at);
        if (node.isNull() || isObject(at, address + ": Its fields must be an object.")) {
            attempt(at, address + ": ", () -> manifest.put(form.kind(), owner, name, form.decode(name, node)));
            form.parts().forEach(part -> readSection(part, address, at));
        }
    }

    private boolean isObject(JsonPointer at, String otherwise) {
        if (!document.at(at).isObject()) {
            mistakes.add(new MistakeJson(at.toString(), otherwise));
        }
        return document.at(at).isObject();
    }

    private void attempt(JsonPointer at, String subject, Runnable decoding) {
        try {
            decoding.run();
        } catch (ApiException refusal) {
            mistakes.add(MistakeJson.in(document, at, subject, refusal.getMessage()));
        }
    }
}
