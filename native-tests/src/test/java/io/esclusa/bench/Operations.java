package io.esclusa.bench;

import io.esclusa.bench.load.Calls;
import io.esclusa.bench.load.Dialect;
import io.esclusa.bench.load.OwnDialect;
import io.esclusa.bench.load.OwnDialect.Other;
import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.bench.peers.Esclusa;
import io.esclusa.bench.peers.Pushes;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Wait;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Calls per second of each operation by itself, through each interface: 128 connections, and bodies of 256 bytes. */
public final class Operations {
    private static final Duration RUN = Duration.ofMillis(1500);
    private static final Shape SHAPE = Shape.SINGLES;
    private static final Shape.Kind KIND = SHAPE.kinds().get(0);

    private final Esclusa esclusa;
    private final Esclusa.Place place;
    private final OwnDialect dialect;
    private final Map<String, Score> scores = new LinkedHashMap<>();
    private final Deque<List<String>> held = new ArrayDeque<>();

    private Operations(Esclusa esclusa, Esclusa.Way way) {
        this.esclusa = esclusa;
        place = esclusa.makePlaces(SHAPE).get(0);
        dialect = place.dialect(way);
        timeMessageCalls();
        timeOtherCalls(way);
    }

    public static void main(String[] arguments) {
        try (Esclusa esclusa = new Esclusa(Product.form(), 1)) {
            esclusa.warmUp(SHAPE);
            if (!Product.isNative()) {
                new Operations(esclusa, Esclusa.Way.MNS);
                new Operations(esclusa, Esclusa.Way.FUNCTIONS);
            }
            for (Esclusa.Way way : Esclusa.Way.values()) {
                System.out.println(way);
                new Operations(esclusa, way).scores.forEach(Operations::print);
            }
            Pushes pushes = new Pushes(esclusa);
            pushes.ofTopic(2000);
            print("topic push", pushes.ofTopic(2000));
        }
        System.exit(0);
    }

    private void timeMessageCalls() {
        time("send", Calls.repeating(dialect.send(SHAPE.body(), 1, KIND)));
        time("batchSend", Calls.repeating(dialect.send(SHAPE.body(), 10, KIND)));
        // No receive may find the queue empty.
        esclusa.fill(place.dialect(Esclusa.Way.MNS).send(SHAPE.body(), 16, KIND), 20_000);
        time("receive", holding(dialect.receive(1)));
        time("changeVisibility", new Calls(withHeld(handles -> dialect.changeVisibility(handles.get(0))), this::hold));
        time("delete", new Calls(withHeld(dialect::delete), answer -> {}));
        held.clear();
        time("batchReceive", holding(dialect.receive(10)));
        time("batchDelete", new Calls(withHeld(dialect::delete), answer -> {}));
    }

    private void timeOtherCalls(Esclusa.Way way) {
        String path = "/queues/" + place.queue();
        String queue = Json.of("{'queue':'%s'}", place.queue());
        FunctionsClient functions = esclusa.cluster().a().functions(place.account());
        functions.call("createTopic", Json.of("{'topic':'t'}")).expect(200);
        functions
                .call("subscribe", Json.of("{'topic':'t','subscription':'s','endpoint':'queues/%s'}", place.queue()))
                .expect(200);

        time(new Other("GET", path + "/messages?peekonly=true", "", "peek", queue));
        time(new Other(
                "POST",
                "/topics/t/messages",
                MnsClient.message(SHAPE.body()),
                "publish",
                Json.of("{'topic':'t','body':'%s'}", SHAPE.body())));
        time(new Other("GET", path, "", "getQueue", queue));
        time(new Other("GET", "/queues", "", "listQueues", "{}"));
        time(new Other("GET", "/topics/t", "", "getTopic", Json.of("{'topic':'t'}")));
        PrimitiveIterator.OfInt made = IntStream.range(0, 500).iterator();
        PrimitiveIterator.OfInt deleted = IntStream.range(0, 500).iterator();
        time("createQueue", Calls.of(500, () -> onQueue("PUT", "createQueue", made.nextInt())));
        time("deleteQueue", Calls.of(500, () -> onQueue("DELETE", "deleteQueue", deleted.nextInt())));
        if (way != Esclusa.Way.MNS) {
            time(new Other("", "", "", "admit", Json.of("{'application':'shop','interface':'checkout'}")));
        }
        if (way == Esclusa.Way.EVENTS) {
            String headers = "Authorization: " + place.account().basicAuthorization()
                    + "\r\nContent-Type: text/plain\r\nce-specversion: 1.0\r\nce-id: 1\r\nce-source: bench\r\nce-type: any\r\n";
            time(
                    "any event, queued",
                    Calls.repeating(Dialect.request("POST", "/events/" + place.queue(), headers, SHAPE.body())));
        }
        functions.call("deleteQueue", queue).expect(200);
        // Its messages are removed in the background, which the next timing must not pay for.
        Wait.until(
                "the messages are gone",
                () -> esclusa.cluster()
                        .database()
                        .number("select count(*) from (select from esclusa.payload limit 1) one"),
                left -> left == 0);
    }

    private byte[] onQueue(String method, String function, int number) {
        return dialect.other(new Other(method, "/queues/q" + number, "", function, Json.of("{'queue':'q%s'}", number)));
    }

    private Calls holding(byte[] receive) {
        return new Calls(() -> receive, this::hold);
    }

    private void hold(String answer) {
        held.add(dialect.handles(answer));
    }

    private Supplier<byte[]> withHeld(Function<List<String>, byte[]> call) {
        return () -> held.isEmpty() ? null : call.apply(held.remove());
    }

    private void time(Other call) {
        time(call.function(), Calls.repeating(dialect.other(call)));
    }

    private void time(String name, Calls calls) {
        scores.put(name, calls.run(esclusa.ports(), SHAPE.connections(), RUN));
    }

    private static void print(String name, Score score) {
        System.out.printf("  %-18s %s%n", name, score);
    }
}
