package io.esclusa.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.lifecycle.DataDirectory;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * From exec to the first acknowledged send, against a running PostgreSQL that asks for a password. Arguments: the forms
 * to measure, {@code native} and {@code jar} by default.
 */
public final class ColdStart {
    private static final Account ACCOUNT = new Account("default", "bench", "the secret of the benchmark");
    private static final int NATIVE_RUNS = 21;
    private static final int JAR_RUNS = 5;
    private static final long RETRY_NANOS = 500_000;

    private ColdStart() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Launch host = Launch.bare();
        try (Instance database = host.start()) {
            DataDirectory data = DataDirectory.of(host);
            data.sql("create database bench");
            Launch launch = Launch.bare()
                    .with(
                            "ESCLUSA_DB_URL",
                            "postgresql://esclusa:%s@%s:%d/bench"
                                    .formatted(data.read("postgres.password"), Ports.LOOPBACK, data.port()))
                    .with("ESCLUSA_MASTER_KEY", Launch.MASTER_KEY)
                    .with("ESCLUSA_ADMIN_TOKEN", Launch.ADMIN_TOKEN)
                    .with("ESCLUSA_ACCESS_KEY_ID", ACCOUNT.accessKeyId())
                    .with("ESCLUSA_ACCESS_KEY_SECRET", ACCOUNT.accessKeySecret());
            try (Instance first = launch.start()) {
                first.mns(ACCOUNT).createQueue("q");
            }
            // Its own Esclusa has no more work, and must take no CPU from the one that is measured.
            database.freeze();
            for (String form : args.length == 0 ? List.of("native", "jar") : List.of(args)) {
                report(form, launch.running(Product.command(form, List.of("serve"))));
            }
        }
        System.exit(0);
    }

    private static void report(String form, Launch launch) throws IOException, InterruptedException {
        double[] millis = new double[form.equals("native") ? NATIVE_RUNS : JAR_RUNS];
        for (int run = 0; run < millis.length; run++) {
            millis[run] = millisToFirstSend(launch);
        }
        Arrays.sort(millis);
        System.out.printf(
                "%-6s exec to first acknowledged send: median %.0f ms, least %.0f, most %.0f (%d runs)%n",
                form, millis[millis.length / 2], millis[0], millis[millis.length - 1], millis.length);
    }

    private static double millisToFirstSend(Launch launch) throws IOException, InterruptedException {
        int port = Integer.parseInt(launch.environment().get("QUARKUS_HTTP_PORT"));
        byte[] send = onTheWire(new MnsClient(new Endpoint(port), ACCOUNT).sendRequest("q", "first"));
        ProcessBuilder builder = new ProcessBuilder(launch.command())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(launch.environment());

        long startNanos = System.nanoTime();
        Process server = builder.start();
        try (Socket socket = connect(server, port)) {
            socket.getOutputStream().write(send);
            String status = new String(socket.getInputStream().readNBytes(12), UTF_8);
            long nanos = System.nanoTime() - startNanos;
            assertThat(status).isEqualTo("HTTP/1.1 201");
            return nanos / 1e6;
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static Socket connect(Process server, int port) throws IOException {
        long deadlineNanos = System.nanoTime() + Wait.LIMIT.toNanos();
        while (server.isAlive() && System.nanoTime() - deadlineNanos < 0) {
            try {
                return new Socket(InetAddress.getLoopbackAddress(), port);
            } catch (ConnectException notYet) {
                LockSupport.parkNanos(RETRY_NANOS);
            }
        }
        throw new IllegalStateException("The server did not start");
    }

    /** A bare socket, so that no client's own start-up is measured. */
    private static byte[] onTheWire(Request request) {
        StringBuilder text = new StringBuilder(request.method() + " " + request.target() + " HTTP/1.1\r\n");
        request.with("Host", Ports.LOOPBACK)
                .with("Content-Length", Integer.toString(request.body().length()))
                .headers()
                .forEach((name, value) -> text.append(name + ": " + value + "\r\n"));
        return (text + "\r\n" + request.body()).getBytes(UTF_8);
    }
}
