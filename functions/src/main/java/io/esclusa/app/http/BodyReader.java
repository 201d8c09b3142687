package io.esclusa.app.http;

import io.esclusa.app.bounds.Budget;
import io.esclusa.error.ApiException;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.List;

/** Collects a request's body as it is, whatever its content type claims, up to a bound. */
final class BodyReader implements Handler<Buffer> {
    private static final int MAX_BYTES = Budget.MAX_BODY_BYTES;

    /** A client that is cut off while sending may never read the refusal, so this much is read and thrown away. */
    private static final long MAX_DISCARDED_BYTES = 16L << 20;

    /** Smaller pieces are joined as they come, so that a trickle of bytes is not an object for each. */
    private static final int MIN_PIECE_BYTES = 4096;

    private final Exchange exchange;
    private final List<Buffer> pieces = new ArrayList<>(1);
    private long sizeBytes;

    private BodyReader(Exchange exchange) {
        this.exchange = exchange;
    }

    static void start(Exchange exchange) {
        HttpServerRequest request = exchange.request();
        BodyReader reader = new BodyReader(exchange);
        if (request.isEnded()) {
            reader.finish();
            return;
        }
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
        request.handler(reader).endHandler(end -> reader.finish()).resume();
    }

    @Override
    public void handle(Buffer chunk) {
        sizeBytes += chunk.length();
        if (sizeBytes <= MAX_BYTES) {
            keep(chunk);
            return;
        }
        pieces.clear();
        if (sizeBytes > MAX_DISCARDED_BYTES) {
            exchange.refuse(tooLarge());
            exchange.request().connection().close();
        }
    }

    private void keep(Buffer chunk) {
        if (pieces.isEmpty() || pieces.get(pieces.size() - 1).length() >= MIN_PIECE_BYTES) {
            pieces.add(chunk);
        } else {
            pieces.get(pieces.size() - 1).appendBuffer(chunk);
        }
    }

    private byte[] takeBody() {
        byte[] body = new byte[(int) sizeBytes];
        int at = 0;
        for (Buffer piece : pieces) {
            piece.getBytes(body, at);
            at += piece.length();
        }
        pieces.clear();
        return body;
    }

    private void finish() {
        if (sizeBytes > MAX_BYTES) {
            exchange.refuse(tooLarge());
        } else {
            exchange.serve(takeBody());
        }
    }

    private static ApiException tooLarge() {
        return ApiException.invalid("A request body is at most %d bytes (1 MiB).".formatted(MAX_BYTES));
    }
}
