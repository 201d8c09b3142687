package io.esclusa.push;

import io.esclusa.db.Datastores;
import io.esclusa.db.GroupCommit;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.loop.Loop;
import io.esclusa.outbound.PushSettings;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.wake.Wakeups;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Pushes the messages of outboxes and of queues with a trigger. The store is the only memory: a message is leased,
 * and deleted only once its target has taken it, so an instance may die at any moment.
 */
public final class Pushing implements Wakeups.Subscriber {
    private static final Logger LOG = Logger.getLogger(Pushing.class);
    private static final Statement SURVEY = Statement.function("pushed_queues", 1);
    private static final int MAX_GROUP_QUEUES = 256;
    /** For how long a call of {@code maintain} goes on leasing. */
    private static final long PASS_MILLIS = 5000;
    /** Enough for a route to stay open from one survey to the next. */
    private static final long BACKGROUND_MILLIS = 60_000;

    private final Loop loop;
    private final Datastores datastores;
    private final Wakeups wakeups;
    private final SealedUrls urls;
    private final int intervalMillis;
    private final Route.Shared shared;
    private final GroupCommit<Boolean, Long[]> surveys;
    private final Map<Long, Route> routes = new HashMap<>();
    private final Map<Long, Long> accountsByQueue = new HashMap<>();

    private Loop.Timer nextSurvey = Loop.Timer.NONE;
    private boolean inBackground;

    /** {@code intervalMillis} is the pause between this instance's own surveys, once it is started. */
    public Pushing(
            Loop loop,
            Datastores datastores,
            Wakeups wakeups,
            Transport transport,
            SealedUrls urls,
            PushSettings settings,
            int intervalMillis) {
        this.loop = loop;
        this.datastores = datastores;
        this.wakeups = wakeups;
        this.urls = urls;
        this.intervalMillis = intervalMillis;
        shared = new Route.Shared(
                loop,
                new GroupCommit<>(loop, MAX_GROUP_QUEUES, route -> 1, this::takeTurns),
                new Courier(loop, transport),
                new Room(settings.maxInFlight()),
                this::lookAheadMillis);
        surveys = new GroupCommit<>(
                loop, 1024, call -> 1, calls -> survey().map(due -> Collections.nCopies(calls.size(), due)));
    }

    /** From now on, pushes in the background. */
    public void start() {
        inBackground = true;
        surveyLater();
    }

    /** Starts no further push. Those under way are still settled. */
    public void stop() {
        inBackground = false;
        nextSurvey.cancel();
        shared.room().close();
        List.copyOf(routes.values()).forEach(Route::turn);
    }

    /**
     * Pushes what is due, and completes with the number delivered once nothing that it started is under way. It does
     * not wait for a target that an earlier call is still busy with.
     */
    public Future<Long> deliverDue() {
        long untilMillis = loop.millis() + PASS_MILLIS;
        return surveys.submit(true).compose(due -> {
            List<Route> opened = new ArrayList<>();
            for (long queueId : due) {
                boolean busy = routes.containsKey(queueId);
                Route route = routeOf(queueId, untilMillis);
                if (route != null) {
                    route.turn();
                    if (!busy) {
                        opened.add(route);
                    }
                }
            }
            Promise<Void> done = Promise.promise();
            Future.all(opened.stream().map(Route::closed).toList()).onComplete(closed -> done.tryComplete());
            // New messages may keep a background route open for ever.
            Loop.Timer limit = inBackground ? loop.schedule(PASS_MILLIS, done::tryComplete) : Loop.Timer.NONE;
            return done.future()
                    .andThen(over -> limit.cancel())
                    .map(over -> opened.stream().mapToLong(Route::delivered).sum());
        });
    }

    /** Takes note of new subscriptions and triggers now, rather than at the next survey. */
    public Future<Void> refresh() {
        if (!inBackground) {
            return Future.succeededFuture();
        }
        return surveys.submit(true)
                .andThen(done -> {
                    if (done.succeeded()) {
                        Arrays.stream(done.result()).forEach(queueId -> inBackground(queueId, Route::turn));
                    } else if (!(done.cause() instanceof ApiException)) {
                        LOG.error("Looking for due pushes failed", done.cause());
                    }
                })
                .<Void>mapEmpty()
                .otherwiseEmpty();
    }

    @Override
    public void wake(long queueId) {
        inBackground(queueId, Route::wake);
    }

    /** The next survey finds whatever was missed. */
    @Override
    public void wakeAll() {}

    private void inBackground(long queueId, Consumer<Route> action) {
        if (inBackground && !accountsByQueue.isEmpty()) {
            Route route = routeOf(queueId, loop.millis() + intervalMillis + BACKGROUND_MILLIS);
            if (route != null) {
                action.accept(route);
            }
        }
    }

    /** Null unless the queue is known to be pushed. */
    private @Nullable Route routeOf(long queueId, long leaseUntilMillis) {
        Long accountId = accountsByQueue.get(queueId);
        if (accountId == null) {
            return null;
        }
        Route route = routes.computeIfAbsent(queueId, id -> new Route(shared, id, accountId, () -> routes.remove(id)));
        route.leaseUntil(leaseUntilMillis);
        return route;
    }

    private void surveyLater() {
        if (inBackground) {
            nextSurvey = loop.schedule(intervalMillis, () -> refresh().onComplete(done -> surveyLater()));
        }
    }

    /** A route waits for what falls due before the next survey. A call of {@code maintain} waits for nothing. */
    private int lookAheadMillis() {
        return inBackground ? intervalMillis : 0;
    }

    /** Learns which queues are pushed, and returns those that have work. */
    private Future<Long[]> survey() {
        return datastores.side().row(SURVEY, Tuple.of(lookAheadMillis())).map(row -> {
            Long[] queues = row.getArrayOfLongs("queues");
            Long[] accounts = row.getArrayOfLongs("accounts");
            accountsByQueue.clear();
            for (int i = 0; i < queues.length; i++) {
                accountsByQueue.put(queues[i], accounts[i]);
            }
            if (inBackground && queues.length > 0) {
                wakeups.listen();
            }
            return row.getArrayOfLongs("due");
        });
    }

    private Future<List<Turn>> takeTurns(List<Supplier<Turn>> plans) {
        List<Turn> turns = plans.stream().map(Supplier::get).toList();
        return datastores
                .hot()
                .runEach(Turn.TAKE, turns, Comparator.comparingLong(turn -> turn.queueId), Turn::arguments)
                .map(results -> {
                    for (int i = 0; i < turns.size(); i++) {
                        turns.get(i).takeResult(results.get(i), urls);
                    }
                    return turns;
                });
    }
}
