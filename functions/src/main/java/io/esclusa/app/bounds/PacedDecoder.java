package io.esclusa.app.bounds;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.util.AsciiString;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.impl.VertxHttpRequestDecoder;
import java.util.List;

/**
 * Decodes a connection's next request only once the last answer has left, and tells its {@link Peer} what it holds.
 * Vert.x would queue pipelined requests, and the answers that a client does not read, without end.
 */
final class PacedDecoder extends VertxHttpRequestDecoder {
    /** The limit on the headers' size alone would allow thousands, each of which is several objects. */
    private static final int MAX_FIELDS = 200;

    private static final int BYTES_PER_FIELD = 160;

    /** What the head of an ordinary request takes, which is part of the price of a connection. */
    private static final int ORDINARY_HEAD_BYTES = 6144;

    /** Reading goes on for this much behind an unanswered request, because only a read notices a hang-up. */
    private static final int READ_AHEAD_BYTES = 4096;

    private final Peer peer;
    private long requestBytes;
    private int fields;
    /** The greatest so far, since Netty never shrinks the buffer that it parses lines in. */
    private int headBytes;

    private boolean paused;

    PacedDecoder(HttpServerOptions options, Peer peer) {
        super(options);
        this.peer = peer;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        peer.whenAnswered(() -> {
            if (internalBuffer().isReadable()) {
                context.executor().execute(() -> decodeWhatWaits(context));
            }
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
        super.channelRead(context, bytes);
        boolean pause = peer.isOwedAnswer() && internalBuffer().readableBytes() > READ_AHEAD_BYTES;
        if (pause != paused) {
            paused = pause;
            context.channel().config().setAutoRead(!pause);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        if (paused) {
            // Netty would read on, having decoded nothing.
            context.fireChannelReadComplete();
        } else {
            super.channelReadComplete(context);
        }
        ByteBuf undecoded = internalBuffer();
        // A body over the limit is thrown away as it comes.
        peer.hasRead(
                Math.min(requestBytes, Budget.MAX_BODY_BYTES) + (peer.isOwedAnswer() ? 0 : undecoded.readableBytes()),
                undecoded.capacity() + Math.max(0, headBytes - ORDINARY_HEAD_BYTES));
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws Exception {
        if (peer.isOwedAnswer()) {
            return;
        }
        int start = in.readerIndex();
        super.decode(context, in, out);
        int decodedBytes = in.readerIndex() - start;
        requestBytes += decodedBytes;
        Object last = out.isEmpty() ? null : out.get(out.size() - 1);
        int lineBytes = decodedBytes
                - (last instanceof HttpContent part ? part.content().readableBytes() : 0);
        headBytes = Math.max(headBytes, 2 * lineBytes + BYTES_PER_FIELD * fields);
        if (last instanceof LastHttpContent) {
            requestBytes = 0;
            fields = 0;
            peer.requestArrived();
        } else {
            peer.requestGrewTo(requestBytes);
        }
    }

    @Override
    protected AsciiString splitHeaderName(byte[] line, int start, int length) {
        if (++fields > MAX_FIELDS) {
            throw new TooLongHttpHeaderException("A request has at most " + MAX_FIELDS + " header fields.");
        }
        return super.splitHeaderName(line, start, length);
    }

    private void decodeWhatWaits(ChannelHandlerContext context) {
        try {
            if (context.channel().isActive()) {
                channelRead(context, Unpooled.EMPTY_BUFFER);
                channelReadComplete(context);
            }
        } catch (Exception failure) {
            context.fireExceptionCaught(failure);
        }
    }
}
