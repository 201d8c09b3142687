package io.esclusa.blackbox.harness;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A database in a durable PostgreSQL on loopback. */
public final class Database {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final String REAL_MILLIS = "(extract(epoch from clock_timestamp()) * 1000)::bigint";

    private final int port;
    private final String user;
    private final String password;
    private final String name;

    private static final class Shared {
        static final EmbeddedPostgres SERVER = Unchecked.get(() -> EmbeddedPostgres.builder()
                .setPort(Ports.free())
                .setPGStartupWait(Wait.LIMIT)
                .setServerConfig("listen_addresses", Ports.LOOPBACK)
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setServerConfig("shared_preload_libraries", "pg_stat_statements")
                .start());
    }

    public Database(int port, String user, String password, String name) {
        this.port = port;
        this.user = user;
        this.password = password;
        this.name = name;
    }

    /** An empty database in the one PostgreSQL that the whole run shares, and that ends with it. */
    public static Database fresh() {
        Database database = new Database(Shared.SERVER.getPort(), "postgres", "unchecked", "postgres").freshSibling();
        database.execute("create schema stats; create extension pg_stat_statements schema stats");
        return database;
    }

    /** An empty database in the same PostgreSQL as this one. */
    public Database freshSibling() {
        String sibling = "test_" + COUNT.incrementAndGet();
        execute("create database " + sibling + " template template0 encoding 'UTF8'");
        return new Database(port, user, password, sibling);
    }

    /** The value for {@code ESCLUSA_DB_URL}. */
    public String url() {
        return urlThrough(port);
    }

    String urlThrough(int otherPort) {
        return "postgresql://%s:%s@%s:%d/%s".formatted(user, password, Ports.LOOPBACK, otherPort, name);
    }

    public int port() {
        return port;
    }

    public Connection connect() {
        return Unchecked.get(() -> DriverManager.getConnection(
                "jdbc:postgresql://%s:%d/%s".formatted(Ports.LOOPBACK, port, name), user, password));
    }

    public void execute(String sql) {
        Unchecked.get(() -> {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                return statement.execute(sql);
            }
        });
    }

    /** The first column of every row, as text. */
    public List<String> column(String sql, Object... parameters) {
        return Unchecked.get(() -> {
            try (Connection connection = connect();
                    PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < parameters.length; i++) {
                    statement.setObject(i + 1, parameters[i]);
                }
                List<String> values = new ArrayList<>();
                for (ResultSet rows = statement.executeQuery(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
                return values;
            }
        });
    }

    public long number(String sql, Object... parameters) {
        return Long.parseLong(column(sql, parameters).get(0));
    }

    /** Locks tables, and holds the locks while the action runs. */
    public <T> T whileLocking(String tables, Supplier<T> action) {
        return Unchecked.get(() -> {
            try (Connection connection = connect();
                    PreparedStatement lock = connection.prepareStatement("lock table " + tables)) {
                connection.setAutoCommit(false);
                lock.execute();
                return action.get();
            }
        });
    }

    /** How many statements clients have run in this database, not counting this question. */
    public long statements() {
        return number("""
                select coalesce(sum(calls), 0) from stats.pg_stat_statements
                where dbid = (select oid from pg_database where datname = current_database())
                  and query not like '%pg_stat_statements%'""");
    }

    /** How many other connections to this database meet a condition on {@code pg_stat_activity}. */
    public long connectionsWhere(String condition) {
        return number("""
                select count(*) from pg_stat_activity
                where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()
                  and\s""" + condition);
    }

    /** The product's clock, in epoch milliseconds. */
    public long clock() {
        return number("select esclusa.now_ms()");
    }

    /** Moves the product's clock ahead. Never call this on the shared cluster's database. */
    public void advanceClock(Duration step) {
        runClockAhead(number("select esclusa.now_ms() - " + REAL_MILLIS) + step.toMillis());
    }

    /** Sets the product's clock, which runs on from there. */
    public void setClock(long epochMillis) {
        runClockAhead(epochMillis - number("select " + REAL_MILLIS));
    }

    private void runClockAhead(long aheadMillis) {
        execute("create or replace function esclusa.now_ms() returns bigint language sql as 'select %s + %d'"
                .formatted(REAL_MILLIS, aheadMillis));
    }
}
