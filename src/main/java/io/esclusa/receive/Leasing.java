package io.esclusa.receive;

import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Runs looks, for all queues together: one transaction is in flight, and the rooms that want a look share the next. */
final class Leasing {
    private static final int MAX_GROUP_QUEUES = 256;
    private static final int MAX_GROUP_MESSAGES = 4096;

    /** Just enough for a whole batch of the largest bodies. */
    private static final int MAX_GROUP_BYTES = 1 << 20;

    private final Loop loop;
    private final Datastore datastore;
    private final Floors floors;
    private final int lookAheadMillis;
    private final int maxConsumers;
    private final GroupCommit<IntFunction<Look>, Look> commits;

    Leasing(Loop loop, Datastore datastore, Floors floors, int lookAheadMillis, int maxConsumers) {
        this.maxConsumers = maxConsumers;
        this.loop = loop;
        this.datastore = datastore;
        this.floors = floors;
        this.lookAheadMillis = lookAheadMillis;
        commits = new GroupCommit<>(loop, MAX_GROUP_QUEUES, room -> 1, this::lease);
    }

    /**
     * @param planner makes the look, for about that many messages at most. It is called at the last moment, so that
     *     polls which arrive until then take part.
     */
    Future<Look> look(IntFunction<Look> planner) {
        return commits.submit(planner);
    }

    private Future<List<Look>> lease(List<IntFunction<Look>> planners) {
        long startMillis = loop.millis();
        List<Look> all = new ArrayList<>(planners.size());
        List<Look> looks = new ArrayList<>(planners.size());
        List<Tuple> arguments = new ArrayList<>(planners.size());
        for (IntFunction<Look> planner : planners) {
            Look look = planner.apply(MAX_GROUP_MESSAGES / planners.size());
            all.add(look);
            if (look.wanted() > 0) {
                looks.add(look);
                arguments.add(look.arguments(
                        MAX_GROUP_BYTES / planners.size(),
                        floors.of(look.queue().id()),
                        floors.horizon(),
                        lookAheadMillis,
                        maxConsumers));
            }
        }
        return datastore.runEach(Look.RECEIVE, arguments).map(results -> {
            for (int i = looks.size() - 1; i >= 0; i--) {
                // Backwards, because it is the first look that reads a new horizon.
                Row report = looks.get(i).takeResult(results.get(i));
                if (report != null) {
                    floors.horizonIs(report.getLong("horizon"));
                    floors.advance(looks.get(i).queue().id(), report.getArrayOfLongs("floors"), startMillis);
                }
            }
            return all;
        });
    }
}
