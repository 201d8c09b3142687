package io.esclusa.call;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_CLIENT_*}. */
public interface ClientSettings {
    /** How long a client may take to send one request, or to read one answer. */
    @WithDefault("60")
    int transferSeconds();
}
