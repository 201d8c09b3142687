package io.esclusa.blackbox.harness;

import java.util.concurrent.Callable;

/** Lets a checked exception fail the test without being declared on the way. */
public final class Unchecked {
    private Unchecked() {}

    public static <T> T get(Callable<T> work) {
        try {
            return work.call();
        } catch (RuntimeException failure) {
            throw failure;
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }
}
