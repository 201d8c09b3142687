package io.esclusa.blackbox.lambda;

import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Ports;
import io.quarkus.amazon.lambda.runtime.MockHttpEventServer;
import io.vertx.core.http.HttpServerOptions;

/**
 * Quarkus's stand-in for Lambda's runtime API. Like a function URL, it turns each HTTP request into an event in payload
 * format 2.0. What is posted to {@link #BASE_PATH} is the event itself.
 */
final class LocalLambda extends MockHttpEventServer {
    Endpoint endpoint() {
        return new Endpoint(getPort());
    }

    /** The value of {@code AWS_LAMBDA_RUNTIME_API}. */
    String address() {
        return Ports.LOOPBACK + ":" + getPort() + BASE_PATH;
    }

    Reply invoke(String event) {
        return endpoint().send(Request.of("POST", BASE_PATH, event));
    }

    /** The server that it has made, and is about to start, would listen on every address. */
    @Override
    public void setupRoutes() {
        httpServer = Endpoint.VERTX.createHttpServer(
                new HttpServerOptions().setHost(Ports.LOOPBACK).setPort(0));
        super.setupRoutes();
    }
}
