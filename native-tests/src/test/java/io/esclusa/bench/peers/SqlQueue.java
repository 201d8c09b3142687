package io.esclusa.bench.peers;

import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Unchecked;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * The usual queue in straight SQL, on the same PostgreSQL: a row for each message, leased with SKIP LOCKED, over
 * prepared statements. It has no HTTP, authentication or limiter.
 */
public final class SqlQueue implements Contender {
    private static final String SEND = """
            insert into message (queue, priority, visible_at, body)
            select ?, ?, now() + ? * interval '1 second', ? from generate_series(1, ?)""";
    private static final String RECEIVE = """
            update message set visible_at = now() + interval '30 seconds', dequeue_count = dequeue_count + 1
            where id = any (array(select id from message where queue = ? and visible_at <= now()
                                  order by priority, visible_at limit ? for update skip locked))
            returning id, body""";
    private static final String DELETE = "delete from message where id = any (?)";

    private final Database database = Database.fresh();
    private final int maxConnections;

    /** With few cores, PostgreSQL does better on a small pool than on a connection for each client. */
    public SqlQueue(int maxConnections) {
        this.maxConnections = maxConnections;
        database.execute("""
                create table message (id bigint generated always as identity primary key, queue integer, priority integer,
                                      visible_at timestamptz, dequeue_count integer default 0, body text);
                create index on message (queue, priority, visible_at)""");
    }

    @Override
    public String name() {
        return "straight SQL, " + maxConnections + " connections";
    }

    @Override
    public void warmUp(Shape shape) {
        run(shape, Duration.ofSeconds(3));
    }

    /** Each run starts on an empty table, so that it never pays for an earlier one's dead rows. */
    @Override
    public Score run(Shape shape, Duration time) {
        database.execute("truncate message");
        int count = Math.min(maxConnections, shape.connections());
        List<Connection> connections =
                Stream.generate(database::connect).limit(count).toList();
        ExecutorService threads = Executors.newFixedThreadPool(count);
        Histogram latencyMicros = new ConcurrentHistogram(3);
        Score.Watch watch = new Score.Watch();
        long endNanos = System.nanoTime() + time.toNanos();
        List<Callable<Long>> clients = connections.stream()
                .<Callable<Long>>map(connection -> () -> lives(connection, shape, endNanos, latencyMicros))
                .toList();
        double deleted = Unchecked.get(() -> threads.invokeAll(clients)).stream()
                .mapToDouble(client -> Unchecked.get(client::get).doubleValue())
                .sum();
        threads.shutdown();
        return watch.stop(deleted, latencyMicros);
    }

    @Override
    public void close() {}

    private static long lives(Connection connection, Shape shape, long endNanos, Histogram latencyMicros)
            throws SQLException {
        String body = shape.body();
        List<Shape.Kind> kinds = shape.kinds();
        long deleted = 0;
        try (connection;
                PreparedStatement plans = connection.prepareStatement(
                        "set enable_seqscan = off; set enable_bitmapscan = off; set jit = off");
                PreparedStatement send = connection.prepareStatement(SEND);
                PreparedStatement receive = connection.prepareStatement(RECEIVE);
                PreparedStatement delete = connection.prepareStatement(DELETE)) {
            // Statistics of an empty table would otherwise lead to sequential scans.
            plans.execute();
            while (System.nanoTime() < endNanos) {
                int queue = ThreadLocalRandom.current().nextInt(shape.queues());
                Shape.Kind kind = kinds.get(ThreadLocalRandom.current().nextInt(kinds.size()));
                execute(send, latencyMicros, queue, kind.priority(), kind.delaySeconds(), body, shape.batch());
                execute(receive, latencyMicros, queue, shape.batch());
                List<Long> ids = new ArrayList<>();
                for (ResultSet rows = receive.getResultSet(); rows.next(); ) {
                    ids.add(rows.getLong(1));
                }
                execute(delete, latencyMicros, connection.createArrayOf("bigint", ids.toArray()));
                deleted += delete.getUpdateCount();
            }
        }
        return deleted;
    }

    private static void execute(PreparedStatement statement, Histogram latencyMicros, Object... parameters)
            throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        long startNanos = System.nanoTime();
        statement.execute();
        latencyMicros.recordValue((System.nanoTime() - startNanos) / 1000);
    }
}
