package io.esclusa.app.http;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;

/** {@code {}}. */
@JsonSerialize
public record Empty() {}
