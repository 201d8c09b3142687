package io.esclusa.rig;

import io.esclusa.outbound.TargetUrl;
import io.esclusa.push.Parcel;
import io.esclusa.push.Transport;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Stands in for the network: each URL answers as the test says, and remembers what reached it. */
public final class Targets implements Transport {
    private final LongSupplier clock;
    private final Map<String, Server> servers = new ConcurrentHashMap<>();

    /** One attempt, and when it was made on the database's clock. */
    public record Push(Parcel parcel, long atMillis, Promise<Answer> answer) {
        public String body() {
            return parcel instanceof Parcel.Event event
                    ? event.message().body()
                    : ((Parcel.Notice) parcel).notification().body();
        }

        public void answer(int status) {
            answer.complete(new Answer(status, null));
        }
    }

    /** It answers 200 until told otherwise. */
    public static final class Server {
        private final String url;
        private final List<Push> pushes = Collections.synchronizedList(new ArrayList<>());
        private volatile Consumer<Push> behaviour = push -> push.answer(200);

        private Server(String url) {
            this.url = url;
        }

        public String url() {
            return url;
        }

        public Server answers(int status) {
            return does(push -> push.answer(status));
        }

        public Server hangs() {
            return does(push -> {});
        }

        public Server does(Consumer<Push> newBehaviour) {
            behaviour = newBehaviour;
            return this;
        }

        public List<Push> pushes() {
            return List.copyOf(pushes);
        }

        public List<String> bodies() {
            return pushes().stream().map(Push::body).toList();
        }

        public List<Push> unanswered() {
            return pushes().stream()
                    .filter(push -> !push.answer().future().isComplete())
                    .toList();
        }

        /** The time from each push to the next. */
        public List<Long> gapsMillis() {
            List<Push> all = pushes();
            return IntStream.range(1, all.size())
                    .mapToObj(i -> all.get(i).atMillis() - all.get(i - 1).atMillis())
                    .toList();
        }
    }

    Targets(LongSupplier clock) {
        this.clock = clock;
    }

    /** The name is never looked up. */
    public Server server(String name) {
        return servers.computeIfAbsent("http://" + name + ".invalid/hook", Server::new);
    }

    @Override
    public Future<Answer> send(TargetUrl url, int timeoutSeconds, Parcel parcel) {
        Server server = servers.get(url.text());
        Push push = new Push(parcel, clock.getAsLong(), Promise.promise());
        server.pushes.add(push);
        server.behaviour.accept(push);
        return push.answer().future();
    }
}
