package io.esclusa.app.error;

import io.quarkus.runtime.configuration.ConfigurationException;

/** A reason, in one line, that the operator can act on. Quarkus prints this kind without a stack trace. */
public final class CannotStart extends ConfigurationException {
    private final String reason;

    public CannotStart(String reason) {
        super("Esclusa cannot start: " + reason.strip().replaceAll("\\s*\\R\\s*", " "));
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
