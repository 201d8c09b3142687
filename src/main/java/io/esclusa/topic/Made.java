package io.esclusa.topic;

/** What a create call found or made. */
public record Made<T>(T value, boolean created) {}
