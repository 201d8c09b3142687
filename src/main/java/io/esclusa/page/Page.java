package io.esclusa.page;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a listing sorted by name. {@code nextMarker} is absent on the last page. */
public record Page<T>(List<T> entries, @Nullable String nextMarker) {}
