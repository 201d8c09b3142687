package io.esclusa.rig;

import io.esclusa.Engine;
import io.esclusa.account.MasterKey;
import io.vertx.core.Future;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Instances over one empty database, under one clock that moves only when the test moves it. Register it as a JUnit
 * extension. Background housekeeping is off, as on a platform that freezes instances.
 */
public final class Cluster implements AfterEachCallback {
    public static final long START_MILLIS = 1_800_000_000_000L;
    private static final MasterKey MASTER_KEY = new MasterKey("the master key of the core's own tests");

    private final TestDatabase database = TestDatabase.shared();
    private final List<Instance> instances = new CopyOnWriteArrayList<>();
    private final Random random = new Random(1);
    private long nowMillis = START_MILLIS;
    private final Targets targets = new Targets(this::now);

    public Cluster() {
        database.empty();
        database.setClock(nowMillis);
    }

    /** Starts an instance. Its own clock is far from every other's. See {@link TestSettings#with} for settings. */
    public Instance start(String... settings) {
        ManualLoop loop = new ManualLoop(database.thread(), random.nextInt());
        Instance instance = new Instance(
                new Engine(TestSettings.with(settings), MASTER_KEY, loop, database.backend(), targets), loop);
        instances.add(instance);
        return instance;
    }

    /** Ends an instance without warning: none of its timers runs again. */
    public void kill(Instance instance) {
        settle();
        instance.freeze();
    }

    /** The servers that all instances push to. */
    public Targets targets() {
        return targets;
    }

    public TestDatabase database() {
        return database;
    }

    /** The database's time, in epoch milliseconds. */
    public long now() {
        return nowMillis;
    }

    /** Moves every clock, and lets the work of each timer finish before going on. */
    public void advance(long millis) {
        long until = nowMillis + millis;
        settle();
        while (true) {
            long toNextTimer = onLoop(() -> instances.stream()
                    .mapToLong(Instance::millisToNextTimer)
                    .min()
                    .orElse(Long.MAX_VALUE));
            if (nowMillis == until && toNextTimer > 0) {
                return;
            }
            long step = Math.min(toNextTimer, until - nowMillis);
            nowMillis += step;
            database.setClock(nowMillis);
            together(() -> instances.forEach(instance -> instance.advance(step)));
            settle();
        }
    }

    /** Moves the database's clock alone, as when someone sets it. */
    public void setDatabaseClock(long epochMillis) {
        nowMillis = epochMillis;
        database.setClock(epochMillis);
    }

    /** Waits until every instance has nothing to do but wait for time to pass. */
    public void settle() {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (!onLoop(() -> instances.stream().allMatch(Instance::isIdle))) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("The instances never came to rest");
            }
            LockSupport.parkNanos(50_000);
        }
    }

    /** Runs the action in one turn of the loop, so that the calls it starts arrive together. */
    public void together(Runnable action) {
        onLoop(() -> {
            action.run();
            return true;
        });
    }

    public <T> T onLoop(Supplier<T> work) {
        return Futures.await(database.thread().submit(() -> Future.succeededFuture(work.get())));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        instances.forEach(instance -> Futures.await(instance.engine().drain()));
        settle();
    }
}
