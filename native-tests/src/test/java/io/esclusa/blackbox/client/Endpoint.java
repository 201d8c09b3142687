package io.esclusa.blackbox.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Wait;
import io.restassured.RestAssured;
import io.restassured.config.EncoderConfig;
import io.restassured.response.Response;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.time.Duration;

/** A server's loopback port. */
public record Endpoint(int port) {
    /** The one thread behind all raw connections, so that clients leave the other cores to the server. */
    public static final Vertx VERTX = Vertx.vertx(new VertxOptions()
            .setEventLoopPoolSize(1)
            .setUseDaemonThread(true)
            .setMaxEventLoopExecuteTime(Wait.LIMIT.toNanos()));

    public String url() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    public Link connect() {
        return new Link(this);
    }

    public Reply send(Request request) {
        return Wait.of(sendAsync(request));
    }

    /** Sends the request on a connection of its own. */
    public Future<Reply> sendAsync(Request request) {
        Link link = connect();
        return link.sendAsync(request).andThen(done -> link.hangUp());
    }

    /** Makes a JSON call as an ordinary REST client does. */
    Reply rest(String method, String path, String authorization, String json) {
        long startNanos = System.nanoTime();
        Response response = RestAssured.given()
                .config(RestAssured.config()
                        .encoderConfig(EncoderConfig.encoderConfig().defaultContentCharset(UTF_8)))
                .header("Authorization", authorization)
                .contentType("application/json")
                .body(json)
                .request(method, url() + path);
        String body = new String(response.asByteArray(), UTF_8);
        MultiMap headers = MultiMap.caseInsensitiveMultiMap();
        response.headers().forEach(header -> headers.add(header.getName(), header.getValue()));
        return new Reply(response.statusCode(), headers, body, Duration.ofNanos(System.nanoTime() - startNanos));
    }
}
