package io.esclusa.app.lambda;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.util.function.BiFunction;
import org.jboss.logging.Logger;

/** The client of Lambda's runtime API, version 2018-06-01. */
public final class RuntimeApi {
    /** The variable in which Lambda gives the API's host and port. */
    public static final String ADDRESS = "AWS_LAMBDA_RUNTIME_API";

    private static final Logger LOG = Logger.getLogger(RuntimeApi.class);

    private final HttpClient client;
    private final String invocations;

    record Invocation(String id, Buffer event) {}

    RuntimeApi(HttpClient client, String address) {
        this.client = client;
        invocations = "http://" + address + "/2018-06-01/runtime/invocation/";
    }

    /** This is where Lambda freezes the process, so it has no time limit. */
    Future<Invocation> next() {
        return call(HttpMethod.GET, "next", Buffer.buffer(), (response, event) -> {
            if (response.statusCode() != 200) {
                throw new IllegalStateException("The runtime API answered " + response.statusCode());
            }
            return new Invocation(response.getHeader("Lambda-Runtime-Aws-Request-Id"), event);
        });
    }

    Future<Void> respond(Invocation invocation, Buffer json) {
        return report(invocation.id() + "/response", json);
    }

    Future<Void> fail(Invocation invocation, Buffer json) {
        return report(invocation.id() + "/error", json);
    }

    /** A refusal, as of a response that is too large, ends that invocation and no other. */
    private Future<Void> report(String path, Buffer json) {
        return call(HttpMethod.POST, path, json, (response, ignored) -> response.statusCode())
                .onSuccess(status -> {
                    if (status >= 300) {
                        LOG.errorf("The runtime API answered %s with %d", path, status);
                    }
                })
                .mapEmpty();
    }

    private <T> Future<T> call(
            HttpMethod method, String path, Buffer json, BiFunction<HttpClientResponse, Buffer, T> reader) {
        RequestOptions options = new RequestOptions()
                .setMethod(method)
                .setAbsoluteURI(invocations + path)
                .putHeader("Content-Type", "application/json");
        return client.request(options)
                .compose(request -> request.send(json)
                        .compose(response -> response.body().map(body -> reader.apply(response, body))));
    }
}
