package io.esclusa.blackbox.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.client.Request;

/** One running server, and the clients that talk to it. */
public final class Instance implements AutoCloseable {
    private final Launch launch;
    private final Endpoint endpoint;
    private volatile Child child;

    Instance(Launch launch) {
        this.launch = launch;
        endpoint = new Endpoint(Integer.parseInt(launch.environment().get("QUARKUS_HTTP_PORT")));
        child = spawn();
    }

    private Child spawn() {
        ProcessBuilder builder = new ProcessBuilder(launch.command());
        builder.environment().keySet().removeIf(name -> name.startsWith("ESCLUSA_") || name.startsWith("QUARKUS_"));
        builder.environment().putAll(launch.environment());
        return new Child("port-" + endpoint.port(), builder);
    }

    public Instance awaitReady() {
        try {
            Wait.until("the instance is ready", () -> !child.isAlive() || isReady());
            assertThat(child.isAlive()).as("the instance is running").isTrue();
            return this;
        } catch (RuntimeException | AssertionError failure) {
            close();
            throw new AssertionError("The instance did not start:\n" + log(), failure);
        }
    }

    public boolean isReady() {
        return Wait.of(endpoint.sendAsync(Request.of("GET", "/q/health/ready"))
                .map(reply -> reply.status() == 200)
                .otherwise(false));
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public OperatorClient operator() {
        return new OperatorClient(endpoint, launch.environment().get("ESCLUSA_ADMIN_TOKEN"));
    }

    public FunctionsClient functions(Account account) {
        return new FunctionsClient(endpoint, account);
    }

    public MnsClient mns(Account account) {
        return new MnsClient(endpoint, account);
    }

    public long pid() {
        return child.pid();
    }

    /** What the latest process has written. */
    public String log() {
        return child.log();
    }

    /** Sends SIGTERM, and waits for nothing. */
    public void terminate() {
        child.signal("TERM");
    }

    /** Waits for the end, and returns the exit status. */
    public int awaitExit() {
        return child.awaitExit();
    }

    /** Sends SIGKILL, and waits for the end. */
    public void kill() {
        child.signal("KILL");
        child.awaitExit();
    }

    public void freeze() {
        child.signal("STOP");
    }

    public void resume() {
        child.signal("CONT");
    }

    /** Starts it again if it has ended, and waits for nothing. */
    public void spawnIfEnded() {
        if (!child.isAlive()) {
            child = spawn();
        }
    }

    /** Stops it if it still runs, then starts it again with the same settings and port, and waits until it is ready. */
    public void restart() {
        child.close();
        child = spawn();
        awaitReady();
    }

    @Override
    public void close() {
        child.close();
    }
}
