package io.esclusa.maintain;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_MAINTENANCE_*}. */
public interface MaintenanceSettings {
    /** The pause between an instance's own passes. 0 leaves them all to callers of {@code maintain}. */
    @WithDefault("2000")
    int intervalMillis();
}
