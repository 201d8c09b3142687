package io.esclusa.app.fn;

import io.esclusa.trigger.TriggerAttributes;
import org.jspecify.annotations.Nullable;

/** A trigger's attributes in JSON, which the function's request, the operator's and a manifest's entry all have. */
public interface TriggerFields {
    String queue();

    String url();

    @Nullable
    Integer ratePerSecond();

    @Nullable
    Integer concurrency();

    @Nullable
    Integer timeoutSeconds();

    @Nullable
    String eventType();

    @Nullable
    String contentType();

    @Nullable
    Boolean enabled();

    default TriggerAttributes attributes() {
        return TriggerAttributes.of(
                queue(),
                url(),
                ratePerSecond(),
                concurrency(),
                timeoutSeconds(),
                eventType(),
                contentType(),
                enabled());
    }
}
