package io.esclusa.blackbox.faults;

import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.DatabaseLink;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.lifecycle.DataDirectory;
import io.esclusa.blackbox.lifecycle.Shell;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * Three instances, each with a link of its own to a PostgreSQL that may be killed. That is the private one of a fourth
 * server, which takes no calls and starts it again whenever it dies.
 */
final class Rig implements AutoCloseable {
    static final int INSTANCES = 3;
    private static final Duration SLOW_ANSWERS = Duration.ofMillis(200);
    private static final String SESSIONS =
            "from pg_stat_activity where datname = current_database() and backend_type = 'client backend'"
                    + " and pid <> pg_backend_pid()";

    final Database database;
    final List<Instance> instances;

    /** From each kill of the database until it had recovered. */
    final List<Span> crashes = new CopyOnWriteArrayList<>();

    private final Instance keeper;
    private final DataDirectory data;
    private final List<DatabaseLink> links;

    Rig() {
        Launch launch = Launch.bare();
        keeper = launch.start();
        data = DataDirectory.of(launch);
        database = data.database().freshSibling();
        database.execute("create unlogged table public.until_a_crash ()");
        links = Stream.generate(() -> new DatabaseLink(database))
                .limit(INSTANCES)
                .toList();
        instances = links.stream()
                .map(link -> Launch.on(database).through(link).spawn())
                .toList();
        instances.forEach(Instance::awaitReady);
    }

    /** Returns when the fault is over. */
    void inflict(Fault fault) {
        Instance instance = instances.get(fault.target());
        DatabaseLink link = links.get(fault.target());
        switch (fault.kind()) {
            case KILL_INSTANCE -> hold(fault, instance::kill, () -> revive(instance));
            case TERMINATE_INSTANCE -> hold(fault, instance::terminate, () -> revive(instance));
            case FREEZE_INSTANCE -> hold(fault, instance::freeze, instance::resume);
            case KILL_DATABASE -> crash(() -> signal("KILL", databaseProcesses()));
            case KILL_BACKEND -> crash(this::killBackend);
            case TERMINATE_BACKENDS -> database.execute("select pg_terminate_backend(pid) " + SESSIONS);
            case FREEZE_DATABASE -> {
                List<ProcessHandle> processes = databaseProcesses();
                hold(fault, () -> signal("STOP", processes), () -> signal("CONT", processes));
            }
            case CUT_LINK -> hold(fault, link::cut, link::heal);
            case SLOW_LINK -> hold(fault, () -> link.slow(SLOW_ANSWERS), link::heal);
            case SILENCE_LINK -> hold(fault, link::silence, () -> reset(link));
            case LOSE_ANSWERS -> hold(fault, link::loseAnswers, () -> reset(link));
        }
    }

    @Override
    public void close() {
        instances.forEach(Instance::terminate);
        instances.forEach(Instance::close);
        links.forEach(DatabaseLink::close);
        keeper.close();
    }

    private static void hold(Fault fault, Runnable begin, Runnable end) {
        begin.run();
        try {
            Wait.of(Endpoint.VERTX.timer(fault.length().toMillis()));
        } finally {
            end.run();
        }
    }

    /** Connections that have lost bytes are of no more use, and a real network ends them too. */
    private static void reset(DatabaseLink link) {
        link.cut();
        link.heal();
    }

    /** As a platform does. A start fails if another fault keeps the database away just then. */
    private static void revive(Instance instance) {
        instance.awaitExit();
        Wait.until("the instance is back", () -> {
            instance.spawnIfEnded();
            return instance.isReady();
        });
    }

    /** Kills until it has struck, since a session may end first. Only recovery from a crash empties an unlogged table. */
    private void crash(Runnable kill) {
        database.execute("insert into public.until_a_crash default values");
        long startMillis = Span.now();
        Wait.until("the database has crashed and recovered", () -> {
            try {
                boolean recovered = database.number("select count(*) from public.until_a_crash") == 0;
                if (!recovered) {
                    kill.run();
                }
                return recovered;
            } catch (IllegalStateException stillDown) {
                return false;
            }
        });
        crashes.add(Span.since(startMillis));
    }

    private void killBackend() {
        List<String> pids = database.column("select pid " + SESSIONS + " order by state, random() limit 1");
        data.postmaster()
                .children()
                .filter(child -> pids.contains(Long.toString(child.pid())))
                .forEach(ProcessHandle::destroyForcibly);
    }

    private List<ProcessHandle> databaseProcesses() {
        ProcessHandle postmaster = data.postmaster();
        return Stream.concat(Stream.of(postmaster), postmaster.children()).toList();
    }

    /** A session may have ended by itself meanwhile, so the status of {@code kill} says nothing. */
    private static void signal(String name, List<ProcessHandle> processes) {
        Shell.run(
                "kill -" + name + " \"$0\" \"$@\"; true",
                processes.stream().map(ProcessHandle::pid).toArray());
    }
}
