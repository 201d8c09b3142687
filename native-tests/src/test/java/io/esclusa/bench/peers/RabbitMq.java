package io.esclusa.bench.peers;

import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.blackbox.harness.Child;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Unchecked;
import io.esclusa.blackbox.harness.Wait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;

/**
 * A RabbitMQ quorum queue from Debian's package, driven by PerfTest over pipelined AMQP, with as many messages
 * unconfirmed and unacknowledged as the shape has outstanding. PerfTest's latencies are not comparable, and read 0.
 */
public final class RabbitMq implements Contender {
    public static final Path SERVER = Path.of("/usr/lib/rabbitmq/bin/rabbitmq-server");
    private static final Pattern RECEIVED = Pattern.compile("received: (\\d+) msg/s");
    private static final int CLIENT_WARM_UP_SECONDS = 8;

    private final int port = Ports.free();
    private final List<String> java = MavenPrograms.java("com.rabbitmq", "perf-test", "2.22.1");
    private final Child portMapper;
    private final Child server;
    private int runs;

    public RabbitMq() {
        String home = Unchecked.get(() -> Files.createTempDirectory(Product.TARGET, "rabbitmq"))
                .toString();
        String mapperPort = Integer.toString(Ports.free());
        portMapper = new Child("epmd", new ProcessBuilder("epmd", "-address", Ports.LOOPBACK, "-port", mapperPort));
        ProcessBuilder start = new ProcessBuilder(SERVER.toString());
        start.environment()
                .putAll(Map.of(
                        "HOME",
                        home,
                        "ERL_EPMD_PORT",
                        mapperPort,
                        "RABBITMQ_NODENAME",
                        "bench@localhost",
                        "RABBITMQ_NODE_IP_ADDRESS",
                        Ports.LOOPBACK,
                        "RABBITMQ_NODE_PORT",
                        Integer.toString(port),
                        "RABBITMQ_DIST_PORT",
                        Integer.toString(Ports.free()),
                        "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS",
                        "-kernel inet_dist_use_interface {127,0,0,1}",
                        "RABBITMQ_MNESIA_BASE",
                        home,
                        "RABBITMQ_LOG_BASE",
                        home,
                        "RABBITMQ_ENABLED_PLUGINS_FILE",
                        home + "/plugins"));
        server = new Child("rabbitmq", start);
        Wait.until("RabbitMQ has started", () -> server.log().contains("completed with"));
    }

    @Override
    public String name() {
        return "RabbitMQ, quorum queue";
    }

    /** The broker has no JIT to wait for, and each run warms its own client. */
    @Override
    public void warmUp(Shape shape) {}

    @Override
    public Score run(Shape shape, Duration time) {
        int outstanding = shape.connections() * shape.batch();
        List<String> command = new ArrayList<>(java);
        command.addAll(List.of(
                "com.rabbitmq.perf.PerfTest --uri amqp://%s:%d --quorum-queue --queue run%d --size %d --confirm %d --qos %d --multi-ack-every %d"
                        .formatted(
                                Ports.LOOPBACK,
                                port,
                                runs++,
                                shape.bodyBytes(),
                                outstanding,
                                outstanding,
                                outstanding / 8)
                        .split(" ")));
        try (Child client = new Child("perf-test", new ProcessBuilder(command))) {
            int warm = Wait.until(
                            "PerfTest is warm", () -> rates(client), rates -> rates.size() >= CLIENT_WARM_UP_SECONDS)
                    .size();
            Score.Watch watch = new Score.Watch();
            List<Long> all = Wait.until(
                    "PerfTest has run", () -> rates(client), rates -> rates.size() >= warm + time.toSeconds());
            return watch.stop(
                    all.stream().skip(warm).mapToDouble(Long::doubleValue).sum(), new Histogram(3));
        }
    }

    @Override
    public void close() {
        server.close();
        portMapper.close();
    }

    /** What was consumed in each second so far. */
    private static List<Long> rates(Child client) {
        return RECEIVED.matcher(client.log())
                .results()
                .map(match -> Long.valueOf(match.group(1)))
                .toList();
    }
}
