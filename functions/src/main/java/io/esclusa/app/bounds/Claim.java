package io.esclusa.app.bounds;

import static java.util.Objects.requireNonNull;

import io.esclusa.call.Caller;
import io.esclusa.call.Hangup;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.message.Message;
import io.esclusa.message.Property;
import io.netty.handler.codec.http.HttpMessageDecoderResult;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One request's part of the {@link CallMemory}. It lasts until the request has ended and nothing works on it, since a
 * client that hangs up leaves its call behind. Any thread may call this.
 */
public final class Claim {
    /** The objects of a request and of its connection. */
    static final int OVERHEAD_BYTES = 10 << 10;

    /** The bytes as they came, and what they were decoded into. */
    private static final long COPIES = 2;

    /** The messages, and their text while it is escaped and encoded. */
    private static final long ANSWER_COPIES = 4;

    /** A smaller answer is part of the overhead. */
    private static final int SMALL_ANSWER_CHARS = 4096;

    private final CallMemory memory;
    private long bytes;
    private @Nullable Object owner;
    private int users = 1;
    private boolean ended;

    /** Owners that are not accounts. Strangers are told apart by size, so that large ones cannot crowd out the rest. */
    private enum Party {
        OPERATOR,
        SMALL_STRANGER,
        STRANGER,
        LARGE_STRANGER
    }

    /** The request itself is the first user. */
    public Claim(CallMemory memory) {
        this.memory = memory;
    }

    public synchronized void weigh(HttpServerRequest request, int bodyBytes) {
        int headBytes = request.decoderResult() instanceof HttpMessageDecoderResult head ? head.totalSize() : 0;
        bytes = (long) OVERHEAD_BYTES * (request.isSSL() ? Budget.TLS_WEIGHT : 1) + COPIES * (headBytes + bodyBytes);
    }

    /** Like the other two, this throws the refusal if there is no room. */
    public void chargeTo(String account) {
        moveTo(account, "The account's unanswered calls");
    }

    public void chargeToOperator() {
        moveTo(Party.OPERATOR, "The operator's unanswered calls");
    }

    /** For a request that has to wait before anyone is known to have made it. */
    public synchronized void chargeIfUnowned() {
        if (owner == null) {
            Party party =
                    bytes < 48 << 10 ? Party.SMALL_STRANGER : bytes < 256 << 10 ? Party.STRANGER : Party.LARGE_STRANGER;
            moveTo(party, "Requests that are not authenticated yet");
        }
    }

    /** A credential that is not cached keeps its request waiting. A known one does not wait among the strangers. */
    public <T> Future<T> whileIdentifying(String credential, Future<T> lookUp, Function<T, Caller> holder) {
        if (lookUp.isComplete()) {
            return lookUp;
        }
        String account = memory.likelyAccountOf(credential);
        if (account == null) {
            chargeIfUnowned();
        } else {
            chargeTo(account);
        }
        return during(() -> lookUp)
                .onSuccess(
                        found -> memory.remember(credential, holder.apply(found).account()));
    }

    /** Starts the work, and keeps the claim until it is done. */
    public <T> Future<T> during(Supplier<Future<T>> work) {
        join();
        try {
            return work.get().map(this::makeRoomFor).onComplete(done -> leave());
        } catch (RuntimeException failure) {
            leave();
            throw failure;
        }
    }

    /** Vert.x can say so more than once. */
    public synchronized void requestEnded() {
        if (!ended) {
            ended = true;
            leave();
        }
    }

    /** The database can deliver messages faster than they are encoded, so they count from the moment they are here. */
    private <T> T makeRoomFor(T result) {
        long chars = 0;
        if (result instanceof List<?> entries) {
            for (Object entry : entries) {
                Object carried = entry instanceof Delivery delivery ? delivery.message() : entry;
                chars += carried instanceof Message message ? charsOf(message) : 0;
            }
        }
        if (chars > SMALL_ANSWER_CHARS) {
            grow(ANSWER_COPIES * chars);
        }
        return result;
    }

    private static long charsOf(Message message) {
        long chars = message.body().length();
        for (Property property : message.userProperties()) {
            chars += property.name().length() + property.value().length();
        }
        return chars;
    }

    private synchronized void grow(long answerBytes) {
        if (ended) {
            throw Hangup.failure();
        }
        if (!memory.takeForAnswer(requireNonNull(owner), answerBytes)) {
            throw new ApiException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "This instance has no memory for the answer. Messages that were received will be delivered again.");
        }
        bytes += answerBytes;
    }

    private synchronized void leave() {
        if (--users == 0) {
            free();
        }
    }

    private synchronized void join() {
        requireUser();
        users++;
    }

    private synchronized void moveTo(Object newOwner, String holders) {
        requireUser();
        free();
        if (!memory.take(newOwner, bytes)) {
            throw new ApiException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    holders + " fill their share of this instance's memory. Nothing was done; try again.");
        }
        owner = newOwner;
    }

    private void requireUser() {
        if (users == 0) {
            throw Hangup.failure();
        }
    }

    private void free() {
        if (owner != null) {
            memory.free(owner, bytes);
            owner = null;
        }
    }
}
