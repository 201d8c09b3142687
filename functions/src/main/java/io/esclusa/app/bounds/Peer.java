package io.esclusa.app.bounds;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;

/**
 * One connection: whose turn it is, since when, and how much memory its client keeps in use. It lives on the
 * connection's loop, and {@link Peers} reads its volatile fields. A request that arrives in one piece, and whose answer
 * leaves in one, touches nothing that connections share.
 */
final class Peer extends ChannelOutboundHandlerAdapter {
    /** The objects of a request or an answer that is under way. */
    private static final int TRANSFER_OVERHEAD_BYTES = 4096;

    /** The largest message, with the request around it. */
    private static final int ORDINARY_BYTES = 96 << 10;

    private final Channel channel;
    private final Peers peers;
    private final ChannelFutureListener onAnswerWritten = written -> answerWritten();
    private Runnable readOn = () -> {};
    private int answersOwed;
    private long arrivingBytes;
    private long decoderBytes;
    private long unwrittenBytes;
    private boolean closed;

    private volatile Phase phase = Phase.IDLE;
    private volatile long sinceNanos = System.nanoTime();
    private volatile long heldBytes;
    private volatile boolean leaving;

    enum Phase {
        IDLE,
        RECEIVING,
        SERVING,
        SENDING
    }

    /** A connection as it was at one moment. */
    record Standing(Peer peer, Phase phase, long sinceNanos, long heldBytes) {
        boolean isTransferring() {
            return phase == Phase.RECEIVING || phase == Phase.SENDING;
        }
    }

    Peer(Channel channel, Peers peers) {
        this.channel = channel;
        this.peers = peers;
    }

    Standing standing() {
        return new Standing(this, phase, sinceNanos, heldBytes);
    }

    boolean isLeaving() {
        return leaving;
    }

    /** Closes the connection, unless it has moved on since it was seen. Any thread may call this. */
    void dismiss(Standing seen, Dismissal why) {
        leaving = true;
        channel.eventLoop().execute(() -> {
            if (!closed && phase == seen.phase() && sinceNanos == seen.sinceNanos()) {
                if (phase == Phase.RECEIVING && answersOwed == 0 && arrivingBytes > 0) {
                    var unused = channel.writeAndFlush(why.response());
                }
                cutOff();
            }
            leaving = false;
        });
    }

    /** Ordinary requests are the last to be slowed. */
    boolean mayReadFreely() {
        return arrivingBytes > ORDINARY_BYTES ? !peers.holdTooMuch() : !peers.holdFarTooMuch();
    }

    void whenAnswered(Runnable action) {
        readOn = action;
    }

    boolean isOwedAnswer() {
        return answersOwed > 0;
    }

    void requestGrewTo(long bytes) {
        arrivingBytes = bytes;
    }

    void requestArrived() {
        answersOwed++;
        arrivingBytes = 0;
    }

    /** The bytes are those of a request that is not whole yet, and those that the decoder keeps besides. */
    void hasRead(long ofRequest, long ofDecoder) {
        arrivingBytes = ofRequest;
        decoderBytes = ofDecoder;
        settle();
    }

    void close() {
        closed = true;
        settle();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        ChannelPromise watched = promise;
        if (message instanceof HttpContent part && !isInterim(message)) {
            unwrittenBytes += TRANSFER_OVERHEAD_BYTES + part.content().readableBytes();
            if (message instanceof LastHttpContent) {
                watched = promise.unvoid().addListener(onAnswerWritten);
            }
        }
        var unused = context.write(message, watched);
    }

    @Override
    public void flush(ChannelHandlerContext context) {
        context.flush();
        if (unwrittenBytes > 0) {
            settle();
            if (unwrittenBytes > ORDINARY_BYTES && peers.holdFarTooMuch()) {
                // A dismissal would wait behind the other answers that this loop has yet to write.
                cutOff();
            }
        }
    }

    /** From the head of the pipeline, since the handlers would wait for the client to read first. */
    private void cutOff() {
        if (channel.isOpen()) {
            var unused = channel.pipeline().firstContext().close();
        }
    }

    private static boolean isInterim(Object message) {
        return message instanceof HttpResponse response && response.status().code() < 200;
    }

    private void answerWritten() {
        answersOwed--;
        unwrittenBytes = 0;
        settle();
        readOn.run();
    }

    private void settle() {
        Phase now = unwrittenBytes > 0
                ? Phase.SENDING
                : answersOwed > 0 ? Phase.SERVING : arrivingBytes > 0 ? Phase.RECEIVING : Phase.IDLE;
        if (now != phase) {
            sinceNanos = System.nanoTime();
            phase = now;
        }
        long bytes = closed
                ? 0
                : decoderBytes
                        + unwrittenBytes
                        + (now == Phase.RECEIVING ? TRANSFER_OVERHEAD_BYTES + arrivingBytes : 0);
        long change = bytes - heldBytes;
        if (change != 0) {
            heldBytes = bytes;
            peers.countBytes(change);
        }
    }
}
