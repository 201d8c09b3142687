package io.esclusa.app.http;

import io.quarkus.runtime.annotations.RegisterForReflection;

/** The body of an error in the JSON interfaces. */
@RegisterForReflection
public record ErrorJson(String code, String message, String requestId) {}
