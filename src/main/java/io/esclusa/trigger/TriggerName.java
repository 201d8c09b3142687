package io.esclusa.trigger;

import io.esclusa.error.Names;

/** A well-formed trigger name. */
public record TriggerName(String value) {
    public TriggerName {
        Names.check("A trigger name", value, 120);
    }
}
