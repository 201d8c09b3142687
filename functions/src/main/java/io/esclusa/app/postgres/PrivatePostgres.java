package io.esclusa.app.postgres;

import io.esclusa.app.error.CannotStart;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import org.jboss.logging.Logger;

/** A running PostgreSQL that belongs to this process. If it dies, it is started again on the same port. */
public final class PrivatePostgres implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(PrivatePostgres.class);
    private static final int POLL_MILLIS = 10;
    private static final int RETRY_MILLIS = 500;
    private static final Duration REPORT_EVERY = Duration.ofSeconds(10);
    /** The sessions of a killed server take a moment to leave, and a free port may be taken before it is used. */
    private static final int START_ATTEMPTS = 10;

    private final Cluster cluster;
    private final int port;
    private final Thread supervisor;

    private PrivatePostgres(Cluster cluster, int port, Process server) {
        this.cluster = cluster;
        this.port = port;
        this.supervisor = new Thread(() -> supervise(server), "postgres-supervisor");
    }

    /** The caller holds the lock on the data directory. */
    public static PrivatePostgres start(Cluster cluster, String password) throws IOException {
        try {
            if (!cluster.exists()) {
                cluster.create(password);
            }
            for (int attempt = 0; attempt < START_ATTEMPTS; attempt++) {
                int port = freePort();
                Process server = launch(cluster, port);
                if (server.isAlive()) {
                    PrivatePostgres postgres = new PrivatePostgres(cluster, port, server);
                    postgres.supervisor.start();
                    return postgres;
                }
                Thread.sleep(RETRY_MILLIS);
            }
            throw cluster.failure();
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    public int port() {
        return port;
    }

    @Override
    public void close() throws IOException {
        try {
            supervisor.interrupt();
            supervisor.join();
            cluster.stop();
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** Returns once the server is ready or dead. Recovery takes as long as it takes. */
    private static Process launch(Cluster cluster, int port) throws IOException, InterruptedException {
        cluster.clearPredecessor();
        Process server = cluster.launch(port);
        while (server.isAlive() && !cluster.isReady()) {
            Thread.sleep(POLL_MILLIS);
        }
        return server;
    }

    private void supervise(Process first) {
        Process server = first;
        long quietUntilNanos = System.nanoTime();
        try {
            while (true) {
                int exitCode = server.waitFor();
                Thread.sleep(RETRY_MILLIS);
                // On a full disk it ends again after every start.
                if (System.nanoTime() - quietUntilNanos >= 0) {
                    quietUntilNanos = System.nanoTime() + REPORT_EVERY.toNanos();
                    LOG.warnf(
                            "The private PostgreSQL ended with code %d. %sStarting it again.",
                            exitCode, cluster.lackOfRoom());
                }
                try {
                    server = launch(cluster, port);
                } catch (IOException | CannotStart e) {
                    LOG.error(e.getMessage());
                }
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("Interrupted while waiting for PostgreSQL");
    }
}
