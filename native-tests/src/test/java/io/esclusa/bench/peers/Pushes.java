package io.esclusa.bench.peers;

import io.esclusa.bench.load.Calls;
import io.esclusa.bench.load.Lives;
import io.esclusa.bench.load.MnsDialect;
import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.http.HttpServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;

/** Times messages that are sent over the MNS API, pushed to a server that only counts them, and deleted. */
public final class Pushes {
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private final Esclusa esclusa;
    private final AtomicLong pushed = new AtomicLong();
    private final String url;

    public Pushes(Esclusa esclusa) {
        this.esclusa = esclusa;
        HttpServer sink = Wait.of(Endpoint.VERTX
                .createHttpServer()
                .requestHandler(request -> request.endHandler(end -> {
                    pushed.incrementAndGet();
                    request.response().setStatusCode(204).end();
                }))
                .listen(0, Ports.LOOPBACK));
        url = "http://" + Ports.LOOPBACK + ":" + sink.actualPort();
    }

    /** Each queue has a trigger at its highest rate, with the shape's connections as its concurrency. */
    public Score ofTriggers(Shape shape, int messages) {
        List<Esclusa.Place> places = esclusa.makePlaces(shape);
        List<byte[]> sends = new ArrayList<>();
        for (Esclusa.Place place : places) {
            call(
                    place,
                    "putTrigger",
                    Json.of(
                            "{'trigger':'%s','queue':'%1$s','url':'%s','ratePerSecond':10000,'concurrency':%s}",
                            place.queue(), url, Math.min(256, shape.connections())));
            sends.addAll(new Lives.Target(place.dialect(Esclusa.Way.MNS), shape).sends());
        }
        Score score = time(sends, shape, messages / shape.batch());
        places.forEach(place -> call(place, "deleteQueue", Json.of("{'queue':'%s'}", place.queue())));
        return score;
    }

    /** A topic with one HTTP subscription. Each of these pushes has an RSA signature. */
    public Score ofTopic(int messages) {
        Shape shape = Shape.SINGLES;
        Esclusa.Place place = esclusa.makePlaces(shape).get(0);
        call(place, "createTopic", Json.of("{'topic':'pushed'}"));
        call(place, "subscribe", Json.of("{'topic':'pushed','subscription':'sink','endpoint':'%s'}", url));
        byte[] publish = new MnsDialect(place.account(), place.queue())
                .signed("POST", "/topics/pushed/messages", MnsClient.message(shape.body()));
        return time(List.of(publish), shape, messages);
    }

    private Score time(List<byte[]> sends, Shape shape, int calls) {
        Random random = new Random(1);
        long messages = (long) calls * shape.batch();
        long before = pushed.get();
        Score.Watch watch = new Score.Watch();
        Score sending = Calls.of(calls, () -> sends.get(random.nextInt(sends.size())))
                .run(esclusa.ports(), shape.connections(), LIMIT);
        // The last delays would end with the machine idle.
        long counted = shape.mixed() ? messages * 7 / 8 : messages;
        Wait.until("the pushes have come", pushed::get, count -> count >= before + counted);
        Score whole = watch.stop((double) counted, new Histogram(3));
        Wait.until("the pushes have come", pushed::get, count -> count >= before + messages);
        return new Score(whole.perSecond(), whole.cpuMicros(), sending.p50Millis(), sending.p99Millis());
    }

    private void call(Esclusa.Place place, String function, String json) {
        esclusa.cluster().a().functions(place.account()).call(function, json).expect(200);
    }
}
