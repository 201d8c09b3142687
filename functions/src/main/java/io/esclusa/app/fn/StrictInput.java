package io.esclusa.app.fn;

import com.fasterxml.jackson.databind.ObjectReader;
import io.esclusa.app.http.Json;
import io.quarkus.funqy.runtime.FunctionInvoker;
import io.quarkus.funqy.runtime.bindings.knative.events.KnativeEventsBindingRecorder;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/**
 * Takes the place of the reader that Funqy gives a function. That one ignores unknown fields, and Funqy turns any
 * complaint of Jackson's into a bare 400. An {@link ApiException} gets through to the caller.
 */
final class StrictInput extends ObjectReader {
    private final ObjectReader strict;

    private StrictInput(ObjectReader strict) {
        super(strict, strict.getConfig());
        this.strict = strict;
    }

    static void install(FunctionInvoker function) {
        StrictInput reader = new StrictInput(Json.readerFor(function.getInputType()));
        function.getBindingContext().put(KnativeEventsBindingRecorder.DATA_OBJECT_READER, reader);
    }

    static ObjectReader readerOf(FunctionInvoker function) {
        Object installed = function.getBindingContext().get(KnativeEventsBindingRecorder.DATA_OBJECT_READER);
        return ((StrictInput) Objects.requireNonNull(installed)).strict;
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // Jackson declares it so.
    public <T> T readValue(InputStream inMemory) throws IOException {
        return Json.read(inMemory.readNBytes(inMemory.available()), strict);
    }
}
