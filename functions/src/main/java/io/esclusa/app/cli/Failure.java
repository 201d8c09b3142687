package io.esclusa.app.cli;

import java.util.List;

/** Ends a command with some lines of explanation, and no stack trace. */
final class Failure extends RuntimeException {
    private final Exit exit;
    private final List<String> lines;

    Failure(Exit exit, String line) {
        this(exit, List.of(line));
    }

    Failure(Exit exit, List<String> lines) {
        super(String.join(" ", lines), null, false, false);
        this.exit = exit;
        this.lines = lines;
    }

    Exit exit() {
        return exit;
    }

    List<String> lines() {
        return lines;
    }
}
