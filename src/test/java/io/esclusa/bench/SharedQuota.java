package io.esclusa.bench;

import com.zaxxer.hikari.HikariDataSource;
import io.esclusa.bucket.QuotaGate;
import io.esclusa.call.Call;
import io.esclusa.call.Caller;
import io.esclusa.call.Gate;
import io.esclusa.call.Hangup;
import io.esclusa.call.Operation;
import io.esclusa.call.Work;
import io.esclusa.loop.Loop;
import io.esclusa.quota.QuotaSettings;
import io.esclusa.rig.Futures;
import io.esclusa.rig.TestSettings;
import io.esclusa.throttle.Overrun;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.distributed.proxy.optimization.DelayParameters;
import io.github.bucket4j.distributed.proxy.optimization.Optimization;
import io.github.bucket4j.distributed.proxy.optimization.Optimizations;
import io.github.bucket4j.postgresql.Bucket4jPostgreSQL;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;

/**
 * The account quota beside Bucket4j, on one PostgreSQL. Two instances, each with 32 callers that ask again as soon as
 * they are answered, share one bucket. Both sides keep it in an unlogged table.
 */
public final class SharedQuota {
    private static final int INSTANCES = 2;
    private static final int CALLERS_EACH = 32;
    private static final int OUT_OF_REACH = 100_000_000;
    private static final int LIMIT = 1000;
    private static final long WARM_UP_MILLIS = 2000;

    private final BenchDatabase database;

    private record Rates(double decided, double admitted) {}

    /** Starts the callers against a fresh bucket, and returns what waits for them to end. */
    private interface Contender {
        AutoCloseable start(int limit, Race race) throws SQLException;
    }

    private static final class Race {
        final LongAdder decided = new LongAdder();
        final LongAdder admitted = new LongAdder();
        volatile boolean over;

        void count(boolean wasAdmitted) {
            decided.increment();
            if (wasAdmitted) {
                admitted.increment();
            }
        }
    }

    private SharedQuota(BenchDatabase database) {
        this.database = database;
    }

    public static void main(String[] arguments) throws Exception {
        try (BenchDatabase database = new BenchDatabase()) {
            database.execute(
                    "CREATE UNLOGGED TABLE public.bucket (id bigint PRIMARY KEY, state bytea) WITH (fillfactor = 20)");
            SharedQuota bench = new SharedQuota(database);
            System.out.printf("%-40s %16s %16s %10s%n", "", "all admitted /s", "over limit /s", "error");
            compare("Esclusa", bench.esclusa(50));
            compare("Esclusa, no drawing ahead", bench.esclusa(0));
            compare("Bucket4j", bench.bucket4j(Optimization.NONE_OPTIMIZED));
            compare("Bucket4j, batching", bench.bucket4j(Optimizations.batching()));
            compare(
                    "Bucket4j, delaying 50 tokens or 50 ms",
                    bench.bucket4j(Optimizations.delaying(new DelayParameters(LIMIT / 20, Duration.ofMillis(50)))));
        }
    }

    private static void compare(String name, Contender contender) throws Exception {
        Rates free = measure(contender, OUT_OF_REACH, 2000);
        Rates limited = measure(contender, LIMIT, 4000);
        System.out.printf(
                "%-40s %,16.0f %,16.0f %+9.2f%%%n",
                name, free.admitted(), limited.decided(), 100 * (limited.admitted() / LIMIT - 1));
    }

    private static Rates measure(Contender contender, int limit, long millis) throws Exception {
        Race race = new Race();
        AutoCloseable callers = contender.start(limit, race);
        Thread.sleep(WARM_UP_MILLIS);
        long start = System.nanoTime();
        long admittedBefore = race.admitted.sum();
        long decidedBefore = race.decided.sum();
        Thread.sleep(millis);
        double seconds = (System.nanoTime() - start) / 1e9;
        Rates rates = new Rates(
                (race.decided.sum() - decidedBefore) / seconds, (race.admitted.sum() - admittedBefore) / seconds);
        race.over = true;
        callers.close();
        return rates;
    }

    private Contender esclusa(int aheadMillis) {
        return (limit, race) -> {
            database.execute("DELETE FROM bucket");
            QuotaSettings settings = TestSettings.with(
                            "quota.tps=" + limit, "quota.elastic-ceiling=1", "quota.draw-ahead-millis=" + aheadMillis)
                    .quota();
            List<Future<Void>> callers = new ArrayList<>();
            for (int i = 0; i < INSTANCES; i++) {
                BenchDatabase.Node node = database.newNode();
                Loop loop = node.loop();
                QuotaGate gate = new QuotaGate(loop, node.datastore(), settings);
                Call call = new Call(
                        new Caller(BenchDatabase.ACCOUNT, "hot", "key"),
                        Operation.SEND_MESSAGE,
                        "",
                        1,
                        new Hangup(loop),
                        0,
                        new Work(0));
                for (int caller = 0; caller < CALLERS_EACH; caller++) {
                    Promise<Void> end = Promise.promise();
                    loop.execute(() -> keepAsking(loop, gate, call, race, end));
                    callers.add(end.future());
                }
            }
            return () -> Futures.await(Future.all(callers));
        };
    }

    private static void keepAsking(Loop loop, Gate gate, Call call, Race race, Promise<Void> end) {
        gate.admit(call).onComplete(answer -> {
            if (race.over || (answer.failed() && !(answer.cause() instanceof Overrun))) {
                end.handle(race.over ? Future.succeededFuture() : answer);
            } else {
                race.count(answer.succeeded());
                loop.defer(() -> keepAsking(loop, gate, call, race, end));
            }
        });
    }

    private Contender bucket4j(Optimization optimization) {
        return (limit, race) -> {
            database.execute("DELETE FROM public.bucket");
            BucketConfiguration configuration = BucketConfiguration.builder()
                    .addLimit(bandwidth -> bandwidth.capacity(limit).refillGreedy(limit, Duration.ofSeconds(1)))
                    .build();
            List<HikariDataSource> pools = new ArrayList<>();
            List<CompletableFuture<Void>> callers = new ArrayList<>();
            for (int i = 0; i < INSTANCES; i++) {
                HikariDataSource pool = new HikariDataSource();
                pool.setJdbcUrl(database.jdbcUrl());
                // Only one connection at a time holds the row's lock.
                pool.setMaximumPoolSize(2);
                pools.add(pool);
                Bucket bucket = Bucket4jPostgreSQL.selectForUpdateBasedBuilder(pool)
                        .build()
                        .builder()
                        .withOptimization(optimization)
                        .build(BenchDatabase.ACCOUNT, () -> configuration);
                // This makes the row. Callers that race to make it through a batch fail.
                bucket.getAvailableTokens();
                for (int caller = 0; caller < CALLERS_EACH; caller++) {
                    callers.add(CompletableFuture.runAsync(
                            () -> {
                                while (!race.over) {
                                    race.count(bucket.tryConsume(1));
                                }
                            },
                            task -> new Thread(task).start()));
                }
            }
            return () -> {
                callers.forEach(CompletableFuture::join);
                pools.forEach(HikariDataSource::close);
            };
        };
    }
}
