package io.esclusa.app.bounds;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;

/** Why a connection is closed. The request may not have named its interface yet, so the answer is plain text. */
enum Dismissal {
    TOO_SLOW(408, "The request took too long to arrive."),
    NO_MEMORY(503, "Too many bytes are on their way to this instance, and this request was among the slowest."),
    NO_CONNECTIONS(503, "This instance has too many connections, and this request was among the slowest.");

    private final int status;
    private final String cause;

    Dismissal(int status, String cause) {
        this.status = status;
        this.cause = cause;
    }

    FullHttpResponse response() {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(status),
                Unpooled.copiedBuffer(cause + " Nothing was done.\n", UTF_8));
        response.headers()
                .set("Content-Type", "text/plain")
                .setInt("Content-Length", response.content().readableBytes())
                .set("Retry-After", "1")
                .set("Connection", "close");
        return response;
    }
}
