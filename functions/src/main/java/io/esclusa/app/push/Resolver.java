package io.esclusa.app.push;

import io.esclusa.outbound.AddressGuard;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the address to connect to, among those that the guard allows. Any thread may call it. */
final class Resolver {
    private static final int THREADS = 16;

    private final AddressGuard guard;
    private final Names names;
    private final WorkerExecutor workers;
    /** Pushes to one host share a look-up, so a slow name server takes one thread. */
    private final Map<String, Future<InetAddress>> underWay = new ConcurrentHashMap<>();

    /** Looks a name up, and blocks meanwhile. */
    interface Names {
        InetAddress[] addressesOf(String host) throws UnknownHostException;
    }

    Resolver(Vertx vertx, AddressGuard guard, Names names) {
        this.guard = guard;
        this.names = names;
        workers = vertx.createSharedWorkerExecutor("push-names", THREADS);
    }

    Future<InetAddress> allowedAddressOf(String host) {
        Future<InetAddress> address =
                underWay.computeIfAbsent(host, name -> workers.executeBlocking(() -> choose(name), false));
        return address.andThen(done -> underWay.remove(host, address));
    }

    private InetAddress choose(String host) throws UnknownHostException {
        return Arrays.stream(names.addressesOf(host))
                .filter(guard::allows)
                .findFirst()
                .orElseThrow(() -> new UnknownHostException(AddressGuard.refusal("Its host")));
    }
}
