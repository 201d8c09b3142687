package io.esclusa.bench.peers;

import io.esclusa.bench.load.Dialect;
import io.esclusa.bench.load.Driver;
import io.esclusa.bench.load.Lives;
import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.bench.load.SqsDialect;
import io.esclusa.blackbox.harness.Child;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** ElasticMQ 1.7.1 with its default settings: in memory, and with no authentication. */
public final class ElasticMq implements Contender {
    private final int port = Ports.free();
    private final Child process;

    public ElasticMq() {
        List<String> command = new ArrayList<>(MavenPrograms.java("org.elasticmq", "elasticmq-server_2.13", "1.7.1"));
        command.addAll(List.of(
                "-Drest-sqs.bind-hostname=" + Ports.LOOPBACK,
                "-Drest-sqs.bind-port=" + port,
                "-Drest-stats.enabled=false",
                "-Dqueues.bench.defaultVisibilityTimeout=30s",
                "org.elasticmq.server.Main"));
        process = new Child("elasticmq", new ProcessBuilder(command));
        Wait.until("ElasticMQ has started", () -> process.log().contains("started in"));
    }

    @Override
    public String name() {
        return "ElasticMQ, in memory";
    }

    /** The JIT takes this long over it, with level stretches on the way. */
    @Override
    public void warmUp(Shape shape) {
        run(shape, Duration.ofSeconds(45));
        Contender.super.warmUp(shape);
    }

    @Override
    public Score run(Shape shape, Duration time) {
        Dialect queue = new SqsDialect("http://" + Ports.LOOPBACK + ":" + port + "/000000000000/bench");
        return Driver.run(Lives.lines(shape, List.of(queue), List.of(port)), time);
    }

    @Override
    public void close() {
        process.close();
    }
}
