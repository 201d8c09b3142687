package io.esclusa.consumption;

import io.esclusa.db.Datastores;
import io.esclusa.db.GroupCommit;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Has the database judge consumers. Before it does, it is told of everything that we must not hold against them. */
final class Reviews {
    private static final Statement EXCUSE = Statement.function("excuse_consumers", 2);
    private static final int MAX_GROUP_TALLIES = 256;

    private final Datastores datastores;
    private final Long[] limits;
    private final GroupCommit<Tallies, Boolean> commits;
    private final Set<Refusal> refusals = new HashSet<>();
    private long excusedOutages;

    private record Refusal(long accountId, String queue) {}

    Reviews(Loop loop, Datastores datastores, ConsumptionSettings settings) {
        this.datastores = datastores;
        // In the order of the SQL type guard_limits.
        limits = new Long[] {
            settings.maxCount(),
            settings.maxDurationSeconds() * 1000,
            settings.maxRate(),
            settings.windowSeconds() * 1000,
            settings.minPatienceSeconds() * 1000,
            settings.pace(),
            (long) settings.maxConsumersPerQueue()
        };
        commits = new GroupCommit<>(loop, MAX_GROUP_TALLIES, Tallies::size, this::review);
    }

    /** The result says whether all these consumers are keeping up. */
    Future<Boolean> submit(Tallies tallies) {
        return commits.submit(tallies);
    }

    /** Returns whether this is the first refusal that is waiting to be excused. */
    boolean noteRefusal(long accountId, String queue) {
        return refusals.size() < MAX_GROUP_TALLIES
                && refusals.add(new Refusal(accountId, queue))
                && refusals.size() == 1;
    }

    Future<Void> excuse() {
        long outages = datastores.hot().outages() + datastores.side().outages();
        List<Tuple> excuses = outages > excusedOutages
                ? List.of(Tuple.tuple().addLong(null).addString(null))
                : refusals.stream()
                        .map(refusal -> Tuple.of(refusal.accountId(), refusal.queue()))
                        .toList();
        refusals.clear();
        return datastores
                .side()
                .runEach(EXCUSE, excuses)
                .onSuccess(done -> excusedOutages = outages)
                .mapEmpty();
    }

    private Future<List<Boolean>> review(List<Tallies> queues) {
        return excuse().compose(excused -> datastores
                        .side()
                        .runEach(
                                Tallies.REVIEW,
                                queues,
                                Comparator.comparingLong(Tallies::queueId),
                                tallies -> tallies.arguments(limits)))
                .map(results -> results.stream()
                        .map(rows -> rows.iterator().next().getBoolean(0))
                        .toList());
    }
}
