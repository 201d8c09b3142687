package io.esclusa.app.launch;

import static java.util.Objects.requireNonNull;

import io.esclusa.account.MasterKey;
import io.esclusa.app.error.CannotStart;
import io.esclusa.app.postgres.Binaries;
import io.esclusa.app.postgres.Cluster;
import io.esclusa.app.postgres.PrivatePostgres;
import io.quarkus.runtime.ApplicationLifecycleManager;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.vertx.pgclient.SslMode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Finds or starts the database, then runs Quarkus on it until the process is told to stop. */
public final class Launcher {
    private static final String MASTER_KEY_FILE = "master.key";
    private static final int EXIT_PATIENCE_SECONDS = 90;

    private static volatile @Nullable Launch current;

    private Launcher() {}

    /** Returns the exit code. */
    public static int serve(Environment environment) {
        Optional<DatabaseUrl> shared = environment.database();
        if (shared.isEmpty()) {
            return serveOnPrivateDatabase(environment);
        }
        return runQuarkus(onSharedDatabase(environment, shared.get()), Greeting.class);
    }

    /** Runs the server under an application of the caller's, where a private database would not last. */
    public static int serveUnder(Class<? extends QuarkusApplication> application, Environment environment) {
        DatabaseUrl shared = environment
                .database()
                .orElseThrow(() -> new CannotStart("this form needs " + Environment.DB_URL + "."));
        return runQuarkus(onSharedDatabase(environment, shared), application);
    }

    private static Launch onSharedDatabase(Environment environment, DatabaseUrl shared) {
        String masterKey = environment
                .masterKey()
                .orElseThrow(() -> new CannotStart(Environment.DB_URL + " needs " + Environment.MASTER_KEY
                        + ": 32 or more characters, the same for every instance."));
        // One user may run instances of several databases, and a private one, from one data directory.
        String file = "credentials-" + shared.toString().replaceAll("[^\\w.]+", "-") + ".env";
        return new Launch(environment, shared, new MasterKey(masterKey), file);
    }

    static Launch current() {
        return requireNonNull(current, "Start the server with `esclusa serve`.");
    }

    @SuppressWarnings("try") // the lock is held, not used
    private static int serveOnPrivateDatabase(Environment environment) {
        DataDirectory data = environment.dataDirectory();
        CountDownLatch databaseStopped = new CountDownLatch(1);
        // Quarkus's own hook ends with the drain, and the process would halt before the database is stopped.
        Thread hook = new Thread(() -> await(databaseStopped), "await-postgres");
        Runtime.getRuntime().addShutdownHook(hook);
        try (FileChannel lock = data.lock()) {
            Cluster cluster = new Cluster(Binaries.bundled(), data.subdirectory("postgres"));
            String masterKey = masterKey(environment, data, cluster);
            String password = data.secret("postgres.password");
            try (PrivatePostgres postgres = PrivatePostgres.start(cluster, password)) {
                if (hook.isAlive()) {
                    // Told to stop while the database was starting.
                    return 0;
                }
                DatabaseUrl database = new DatabaseUrl(
                        Cluster.HOST, postgres.port(), Cluster.DATABASE, Cluster.USER, password, SslMode.DISABLE, null);
                return runQuarkus(
                        new Launch(environment, database, new MasterKey(masterKey), SavedCredentials.FILE),
                        Greeting.class);
            }
        } catch (IOException e) {
            throw new CannotStart("the private PostgreSQL in " + data.root() + " failed: " + e);
        } finally {
            databaseStopped.countDown();
        }
    }

    private static String masterKey(Environment environment, DataDirectory data, Cluster cluster) throws IOException {
        if (environment.masterKey().isPresent()) {
            return environment.masterKey().get();
        }
        if (cluster.exists() && data.read(MASTER_KEY_FILE).isEmpty()) {
            throw new CannotStart("the data in " + data.root() + " has no " + MASTER_KEY_FILE + " beside it. Set "
                    + Environment.MASTER_KEY + " to the key that it was made with.");
        }
        return data.secret(MASTER_KEY_FILE);
    }

    private static int runQuarkus(Launch launch, Class<? extends QuarkusApplication> application) {
        current = launch;
        EarlyStop.keepQuiet();
        // Quarkus would refuse a badly escaped URL with a bare 400, before its interface could say why.
        System.setProperty("vertx.disableURIValidation", "true");
        if (launch.environment().servesTlsAlone()) {
            System.setProperty("quarkus.http.insecure-requests", "disabled");
        }
        // A call on another loop than the core's changes threads twice, which pays only with cores to spare.
        System.setProperty(
                "default.event-loops",
                Integer.toString(Math.max(1, Runtime.getRuntime().availableProcessors() / 2)));
        AtomicInteger exitCode = new AtomicInteger();
        // A handler passed to run() would silence Quarkus's own reports, such as that of a port in use.
        ApplicationLifecycleManager.setDefaultExitCodeHandler((code, failure) -> exitCode.set(code));
        Quarkus.run(application);
        return exitCode.get();
    }

    private static void await(CountDownLatch latch) {
        try {
            if (!latch.await(EXIT_PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("The private PostgreSQL has not stopped. The next start will stop it.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
