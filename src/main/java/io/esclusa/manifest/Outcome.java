package io.esclusa.manifest;

import java.util.List;

/**
 * What applying a manifest did, or would do. If there are mistakes, it did nothing.
 *
 * @param unchanged how many things were as described already
 * @param unlisted how many things pruning would delete, if it was not asked for
 */
public record Outcome(List<Step<?>> steps, int unchanged, int unlisted, List<Mistake> mistakes) {}
