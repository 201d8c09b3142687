package io.esclusa.app.push;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.esclusa.Engine;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.push.Parcel;
import io.esclusa.push.Transport;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.impl.VertxInternal;
import jakarta.enterprise.context.ApplicationScoped;
import java.net.InetAddress;

/** Pushes over HTTP. Its scope makes it lazy, so an instance that never pushes never builds it. */
@ApplicationScoped
class HttpTransport implements Transport {
    private final Engine engine;
    private final GuardedClient client;
    private final OutgoingEvents events;
    private final SignedNotices notices;
    /** An RSA signature takes a millisecond or more, which no event loop can spare. */
    private final WorkerExecutor signers;

    HttpTransport(Vertx vertx, Engine engine, PublicUrl publicUrl, ObjectMapper json) {
        events = new OutgoingEvents(json);
        this.engine = engine;
        client = new GuardedClient(
                ((VertxInternal) vertx).createEventLoopContext(),
                new Resolver(vertx, engine.addressGuard(), InetAddress::getAllByName));
        notices = new SignedNotices(publicUrl.of(CertificateSurface.PATH));
        signers = vertx.createSharedWorkerExecutor(
                "push-signing", Runtime.getRuntime().availableProcessors());
    }

    @Override
    public Future<Answer> send(TargetUrl url, int timeoutSeconds, Parcel parcel) {
        Future<GuardedClient.Post> post = parcel instanceof Parcel.Notice notice
                ? engine.signingKeys()
                        .get()
                        .compose(key -> signers.executeBlocking(() -> notices.encode(url, notice, key), false))
                : Future.succeededFuture(
                        parcel instanceof Parcel.Report report
                                ? events.encode(url, report)
                                : events.encode(url, (Parcel.Event) parcel));
        return client.post(url, timeoutSeconds, post);
    }
}
