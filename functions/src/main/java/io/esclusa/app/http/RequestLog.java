package io.esclusa.app.http;

import io.esclusa.call.Caller;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Ties request ids to what was asked. Every reply that has an id is logged at DEBUG. So that a flood of 429s shows in
 * the log without flooding it, one of them every ten seconds is logged at INFO.
 */
final class RequestLog {
    private static final Logger LOG = Logger.getLogger("io.esclusa.requests");
    private static final long SAMPLE_EVERY_MILLIS = 10_000;
    private static final int MAX_PATH_LENGTH = 200;
    private static final Pattern FROM_FIRST_ODD_CHARACTER = Pattern.compile("(?s)[^\\w/.-].*");
    private static final AtomicLong SAMPLED_PERIOD = new AtomicLong();

    private RequestLog() {}

    /** The query is left out, since it holds receipt handles and may hold a token. */
    static void note(String method, String path, @Nullable Caller caller, Reply reply) {
        String policy = reply.headers().get("x-esclusa-throttle");
        boolean sampled = policy != null && isFirstOfPeriod();
        if (sampled || LOG.isDebugEnabled()) {
            LOG.logf(
                    sampled ? Logger.Level.INFO : Logger.Level.DEBUG,
                    "Request %s: %s %s, account %s, answered %d%s",
                    reply.requestId(),
                    printable(method),
                    printable(path),
                    caller == null ? "-" : caller.account(),
                    reply.status(),
                    policy == null ? "" : " by the policy " + policy);
        }
    }

    private static boolean isFirstOfPeriod() {
        long period = System.currentTimeMillis() / SAMPLE_EVERY_MILLIS;
        return SAMPLED_PERIOD.getAndSet(period) != period;
    }

    /** No name has any other character. What follows one may be a query whose {@code ?} was escaped or mistyped. */
    private static String printable(String text) {
        return FROM_FIRST_ODD_CHARACTER
                .matcher(text.substring(0, Math.min(text.length(), MAX_PATH_LENGTH)))
                .replaceFirst("...");
    }
}
