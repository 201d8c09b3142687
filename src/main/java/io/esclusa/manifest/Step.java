package io.esclusa.manifest;

import org.jspecify.annotations.Nullable;

/**
 * One change, with its secrets hidden.
 *
 * @param before absent if the thing is new
 * @param after absent if it is deleted
 * @param changedSecret the field whose hidden part changes, or empty
 * @param loses what goes with the change, as the object of a sentence, or empty
 */
public record Step<V>(
        Kind<V> kind,
        Address address,
        @Nullable V before,
        @Nullable V after,
        String changedSecret,
        String loses) {}
