package io.esclusa.consumption;

import io.esclusa.account.Accounts;
import io.esclusa.account.NewKey;
import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.error.Range;
import io.esclusa.message.Recipient;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operator's side of the guard. Every receive reads marks and modes anew, so a change acts at once. */
public final class Consumers {
    private static final Statement LIST = Statement.function("list_consumers", 1);
    private static final Statement RELEASE = Statement.function("release_consumer", 4);
    private static final Statement MODE = Statement.function("guard_mode_of", 2);
    private static final Statement SET_MODE = Statement.function("set_guard_mode", 3);
    private static final Range EXEMPT_SECONDS = new Range("exemptSeconds", 0, 2_592_000, "seconds");

    private final Datastore datastore;

    public Consumers(Datastore datastore) {
        this.datastore = datastore;
    }

    /** Up to 1,000: the marked ones first, then those closest to it. */
    public Future<List<ConsumerStatus>> list(String account) {
        return call(account, LIST)
                .map(rows -> rows.stream().map(ConsumerStatus::of).toList());
    }

    /** Lifts the consumer's mark, if it has one, and keeps it from being marked for a time. */
    public Future<Void> release(String account, QueueName queue, Recipient consumer, int exemptSeconds) {
        EXEMPT_SECONDS.check(exemptSeconds);
        Recipient.checkConsumerId(consumer.consumerId());
        if (!NewKey.isWellFormedId(consumer.accessKeyId())) {
            throw ApiException.invalid("accessKeyId is not an access key id.");
        }
        return call(account, RELEASE, queue.value(), consumer.label(), exemptSeconds)
                .compose(rows -> rows.iterator().next().getBoolean(0)
                        ? Future.succeededFuture()
                        : Future.failedFuture(
                                new ApiException(ErrorCode.CONSUMER_NOT_EXIST, "The queue has no such consumer.")));
    }

    /** The mode in force for a queue, or for the account's queues that have none of their own. */
    public Future<GuardMode> mode(String account, @Nullable QueueName queue) {
        return call(account, MODE, nameOf(queue)).map(Consumers::modeIn);
    }

    /** Sets a mode; without one, a queue follows its account again, and an account the default. Returns that in force. */
    public Future<GuardMode> setMode(String account, @Nullable QueueName queue, @Nullable GuardMode mode) {
        return call(account, SET_MODE, nameOf(queue), mode == null ? null : mode.name())
                .map(Consumers::modeIn);
    }

    /** Calls a function whose first parameter is the account's id. */
    private Future<RowSet<Row>> call(String account, Statement function, @Nullable Object... others) {
        return datastore
                .session(session -> Accounts.get(session, account))
                .compose(owner -> datastore.run(function, Tuple.of(owner.id(), others)));
    }

    private static String nameOf(@Nullable QueueName queue) {
        return queue == null ? "" : queue.value();
    }

    private static GuardMode modeIn(RowSet<Row> rows) {
        return GuardMode.valueOf(rows.iterator().next().getString(0));
    }
}
