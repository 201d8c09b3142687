package io.esclusa.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.vertx.core.Future;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for results on the test's thread. */
public final class Futures {
    private Futures() {}

    /** Returns the result, or throws the failure as it is. */
    public static <T> T await(Future<T> future) {
        try {
            return future.toCompletionStage().toCompletableFuture().get(60, TimeUnit.SECONDS);
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failed);
        } catch (InterruptedException | TimeoutException unanswered) {
            throw new AssertionError("No answer came", unanswered);
        }
    }

    /** Asserts that the action is refused with the code, and returns the refusal. */
    public static ApiException refused(ErrorCode code, Runnable action) {
        ApiException refusal = org.junit.jupiter.api.Assertions.assertThrows(ApiException.class, action::run);
        assertThat(refusal.code()).as(refusal.getMessage()).isEqualTo(code);
        return refusal;
    }
}
