package io.esclusa.alert;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.push.Transport;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.Objects;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Posts alert events. Each is leased first, so one instance posts it, and another takes over if that one dies. */
final class Webhooks {
    private static final Logger LOG = Logger.getLogger(Webhooks.class);
    private static final Statement CLAIM = Statement.function("claim_alert_events", 1);
    private static final Statement SETTLE = Statement.function("settle_alert_event", 2);
    private static final int TIMEOUT_SECONDS = 10;
    private static final int LEASE_MILLIS = 30_000;
    /** An instance may be frozen once a pass is over, so the pass waits; but a hung webhook must not stall the rest. */
    private static final long PATIENCE_MILLIS = 2000;

    private final Loop loop;
    private final Datastore datastore;
    private final Transport transport;
    private final SealedUrls urls;
    private Future<?> underWay = Future.succeededFuture();

    Webhooks(Loop loop, Datastore datastore, Transport transport, SealedUrls urls) {
        this.loop = loop;
        this.datastore = datastore;
        this.transport = transport;
        this.urls = urls;
    }

    Future<Void> postDue() {
        if (!underWay.isComplete()) {
            return Future.succeededFuture();
        }
        Promise<Void> over = Promise.promise();
        Loop.Timer patience = loop.schedule(PATIENCE_MILLIS, over::tryComplete);
        underWay = datastore
                .run(CLAIM, Tuple.of(LEASE_MILLIS))
                .compose(rows -> Future.join(rows.stream().map(this::post).toList()))
                .onComplete(done -> patience.cancel())
                .onComplete(done -> over.tryComplete(), over::tryFail);
        return over.future();
    }

    private Future<?> post(Row row) {
        AlertEvent event = AlertEvent.of(row);
        TargetUrl url = urls.target(SealedUrls.OPERATOR, row.getString("webhook"));
        return transport.send(url, TIMEOUT_SECONDS, event.toParcel()).transform(answer -> {
            String error = errorIn(answer);
            if (error != null && event.attempts() == 1) {
                LOG.warnf(
                        "Alert rule %s could not post to %s, and will retry: %s",
                        event.alert().rule(), url, error);
            }
            return datastore.run(SETTLE, Tuple.of(event.id(), error));
        });
    }

    private static @Nullable String errorIn(AsyncResult<Transport.Answer> answer) {
        if (answer.failed()) {
            return Objects.requireNonNullElse(answer.cause().getMessage(), "There was no answer.");
        }
        int status = answer.result().status();
        return status >= 200 && status < 300 ? null : "It answered " + status + ".";
    }
}
