package io.esclusa.app.cli;

/** The exit codes of the client's commands. */
enum Exit {
    DONE(0),
    FAILED(1),
    /** In the arguments, in a file, or in a value that the server checks. */
    MISTAKE(2),
    CREDENTIALS(3),
    NOT_FOUND(4),
    /** The command worked, and there was nothing to show. */
    NOTHING(5),
    THROTTLED(6),
    UNAVAILABLE(7);

    private final int code;

    Exit(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }
}
