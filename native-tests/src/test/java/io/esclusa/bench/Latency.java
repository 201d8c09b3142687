package io.esclusa.bench;

import io.esclusa.bench.load.Dialect;
import io.esclusa.bench.load.Repeat;
import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.bench.peers.Esclusa;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import org.HdrHistogram.Histogram;

/** What one call costs: a lone send, a wake-up across instances, and a refusal. */
public final class Latency {
    private static final Duration RUN = Duration.ofSeconds(4);
    private static final int WAKE_UPS = 1000;
    private static final int REFUSALS_PER_SECOND = 3000;

    private Latency() {}

    public static void main(String[] arguments) throws SQLException {
        try (Esclusa esclusa = new Esclusa(Product.form(), 2)) {
            esclusa.warmUp(Shape.SINGLES);
            Cluster cluster = esclusa.cluster();
            Esclusa.Place place = esclusa.placesFor(Shape.SINGLES).get(0);
            Repeat send =
                    new Repeat(place.dialect(Esclusa.Way.MNS).send(Shape.SINGLES.body(), 1, new Shape.Kind(8, 0)), 201);
            wakeUp(cluster, place);
            loneSend(cluster, send);
            refusal(cluster, place, send);
        }
        System.exit(0);
    }

    private static void loneSend(Cluster cluster, Repeat send) throws SQLException {
        int port = cluster.a().endpoint().port();
        double sendMicros = 1e6 / warm(port, 1, send).perSecond();
        double httpMicros = 1e6
                / warm(port, 1, new Repeat(Dialect.request("GET", "/nothing", "", ""), 404))
                        .perSecond();
        cluster.database().execute("create table bare (id bigint generated always as identity primary key, body text)");
        long inserts = 0;
        try (Connection connection = cluster.database().connect();
                PreparedStatement insert = connection.prepareStatement("insert into bare (body) values (?)")) {
            insert.setString(1, Shape.SINGLES.body());
            for (long end = System.nanoTime() + RUN.toNanos(); System.nanoTime() < end; ) {
                inserts += insert.executeUpdate();
            }
        }
        double insertMicros = (double) RUN.toMillis() * 1000 / (double) inserts;
        System.out.printf(
                "A lone send: %.0f us, %.2fx a bare INSERT (%.0f us) plus an empty HTTP call (%.0f us)%n",
                sendMicros, sendMicros / (insertMicros + httpMicros), insertMicros, httpMicros);
    }

    /** From the start of a send on one instance to the answer of a poll that waits on the other. */
    private static void wakeUp(Cluster cluster, Esclusa.Place place) {
        MnsClient sender = cluster.a().mns(place.account());
        MnsClient receiver = cluster.b().mns(place.account());
        Histogram micros = new Histogram(3);
        try (Link out = sender.endpoint().connect();
                Link in = receiver.endpoint().connect()) {
            for (int i = -WAKE_UPS / 2; i < WAKE_UPS; i++) {
                Future<Reply> poll = in.sendAsync(receiver.receiveRequest(place.queue(), 10));
                Future<Long> answeredAt = poll.map(reply -> System.nanoTime());
                Request send = sender.sendRequest(place.queue(), "m");
                Wait.of(Endpoint.VERTX.timer(10));
                long startNanos = System.nanoTime();
                out.send(send).expect(201);
                long took = Wait.of(answeredAt) - startNanos;
                if (i >= 0) {
                    micros.recordValue(took / 1000);
                }
                in.send(receiver.signed(Request.of(
                                "DELETE",
                                MnsClient.messagesOf(place.queue()) + "?ReceiptHandle="
                                        + poll.result().xml().text("ReceiptHandle"))))
                        .expect(204);
            }
        }
        System.out.printf(
                "Send to a poll on another instance: p50 %d us, p99 %d us%n",
                micros.getValueAtPercentile(50), micros.getValueAtPercentile(99));
    }

    /** At one rate, since the more calls there are, the more of them share a wake-up and a commit. */
    private static void refusal(Cluster cluster, Esclusa.Place place, Repeat send) {
        Request request = cluster.a().mns(place.account()).sendRequest(place.queue(), Shape.SINGLES.body());
        double admitted;
        double refused;
        try (OpenLoop load = new OpenLoop(cluster.a().endpoint(), request, REFUSALS_PER_SECOND)) {
            admitted = cpuMicrosEach(() -> after(RUN, load).servedMicros().size());
        }
        int port = cluster.a().endpoint().port();
        double flatOut = cpuMicrosEach(() -> Repeat.run(port, 128, send, RUN).perSecond() * (double) RUN.toSeconds());
        cluster.a().operator().capQuota(place.account(), 1);
        try (OpenLoop load = new OpenLoop(cluster.a().endpoint(), request, REFUSALS_PER_SECOND)) {
            refused = cpuMicrosEach(() -> after(RUN, load).refused());
        }
        System.out.printf(
                "A refused send: %.0f us of CPU, %.2fx one admitted at that rate (%.0f us), %.2fx one admitted at full load (%.0f us)%n",
                refused, refused / admitted, admitted, refused / flatOut, flatOut);
    }

    private static Outcomes.Span after(Duration time, OpenLoop load) {
        load.take();
        Wait.of(Endpoint.VERTX.timer(time.toMillis()));
        return load.take();
    }

    /** The machine's CPU less the load generator's, in the last of three runs, for each call that a run counts. */
    private static double cpuMicrosEach(DoubleSupplier run) {
        double micros = 0;
        for (int i = 0; i < 3; i++) {
            Score.Watch watch = new Score.Watch();
            long ownBefore = ownCpuMicros();
            double calls = run.getAsDouble();
            micros = watch.stop(calls, new Histogram(3)).cpuMicros() - (double) (ownCpuMicros() - ownBefore) / calls;
        }
        return micros;
    }

    private static long ownCpuMicros() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1000;
    }

    private static Score warm(int port, int connections, Repeat call) {
        Repeat.run(port, connections, call, RUN);
        return Repeat.run(port, connections, call, RUN);
    }
}
