package io.esclusa.error;

/** An answer for the caller, not a fault in the program, so it carries no stack trace. Its message is safe to show. */
public class ApiException extends RuntimeException {
    private final ErrorCode code;
    private final String message;

    public ApiException(ErrorCode code, String message) {
        super(message, null, false, false);
        this.code = code;
        this.message = message;
    }

    public static ApiException invalid(String message) {
        return new ApiException(ErrorCode.INVALID_ARGUMENT, message);
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
