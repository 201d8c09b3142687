package io.esclusa.outbound;

import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Optional;

/** {@code ESCLUSA_PUSH_*}. */
public interface PushSettings {
    /** Addresses that pushes may go to although they are not public, as in {@code 10.0.0.0/8,fd00::/8}. */
    Optional<List<String>> allowedRanges();

    /** How many targets one instance pushes to at once, and how many further pushes they share. */
    @WithDefault("512")
    int maxInFlight();
}
