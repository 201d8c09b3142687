package io.esclusa.app.http;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.vertx.UniHelper;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.impl.ContextInternal;

/** Hands the core's results to Quarkus REST. */
public final class Results {
    private Results() {}

    /** Call this on the request's thread. The result comes back there, from whichever thread completes it. */
    public static <T> Uni<T> of(Future<T> result) {
        Promise<T> own = ((ContextInternal) Vertx.currentContext()).promise();
        result.onComplete(own);
        return UniHelper.toUni(own.future());
    }
}
