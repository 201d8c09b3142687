package io.esclusa.storage;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.call.Call;
import io.esclusa.call.Gate;
import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.loop.Caches;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.Comparator;
import java.util.function.Function;

/** Refuses calls that carry messages while their account is at its limit on stored bytes. */
public final class StorageGate implements Gate {
    private static final int MAX_GROUP_READINGS = 64;

    /** How old a measurement may be, for each gibibyte that the account is below its limit. */
    private static final int FAR_MILLIS = 5000;

    private final Cache<Long, Room> accounts = Caches.bounded();
    private final Function<Long, Room> newRoom;

    public StorageGate(Loop loop, Datastore datastore, long defaultMaxBytes) {
        GroupCommit<Long, RowSet<Row>> readings = new GroupCommit<>(
                loop,
                MAX_GROUP_READINGS,
                accountId -> 1,
                accountIds -> datastore.runEach(
                        Reading.MEASURE,
                        accountIds,
                        Comparator.<Long>naturalOrder(),
                        accountId -> Tuple.of(accountId, defaultMaxBytes, FAR_MILLIS)));
        newRoom = accountId -> new Room(loop, () -> readings.submit(accountId).map(Reading::in));
    }

    @Override
    public Future<Void> admit(Call call) {
        return admit(call.caller().accountId(), call.work().bytes());
    }

    /** Also for bytes that a call turns out to store beyond those it carries. */
    public Future<Void> admit(long accountId, int bytes) {
        return bytes == 0 ? OPEN : accounts.get(accountId, newRoom).admit(bytes);
    }
}
