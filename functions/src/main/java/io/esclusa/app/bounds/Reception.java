package io.esclusa.app.bounds;

import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.vertx.core.http.HttpServerOptions;
import java.util.concurrent.TimeUnit;

/** Sits on a listening socket, and gives each new connection its {@link Peer}. */
final class Reception extends ChannelInboundHandlerAdapter {
    private static final int PAUSE_MILLIS = 5;

    private final Peers peers;
    private final HttpServerOptions options;

    Reception(Peers peers, HttpServerOptions options) {
        this.peers = peers;
        this.options = options;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
        Channel channel = (Channel) accepted;
        Peer peer = new Peer(channel, peers);
        int weight = options.isSsl() ? Budget.TLS_WEIGHT : 1;
        channel.config().setRecvByteBufAllocator(new Intake(peer));
        channel.pipeline().addLast(new Fitter(peer));
        channel.closeFuture().addListener(closed -> {
            peer.close();
            peers.remove(peer);
            peers.countConnections(-weight);
        });
        peers.countConnections(weight);
        context.fireChannelRead(channel);
        if (peers.areTooMany() && context.channel().config().isAutoRead()) {
            makeRoom(context);
        }
    }

    /** Accepting fails when the process is out of file descriptors. Netty tries again after a second. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        peers.freeConnections();
        context.fireExceptionCaught(failure);
    }

    /** Newcomers wait in the system's backlog meanwhile. */
    private void makeRoom(ChannelHandlerContext context) {
        ChannelConfig listening = context.channel().config();
        listening.setAutoRead(!peers.areTooMany());
        if (!listening.isAutoRead()) {
            peers.freeConnections();
            var unused = context.executor().schedule(() -> makeRoom(context), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /** Fits our handlers when the first bytes of HTTP come. With TLS, Vert.x has none of its own until then. */
    private final class Fitter extends ChannelInboundHandlerAdapter {
        private static final String DECODER = "httpDecoder";

        private final Peer peer;

        Fitter(Peer peer) {
            this.peer = peer;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            peers.add(peer);
            context.fireChannelActive();
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) {
            ChannelPipeline pipeline = context.pipeline();
            if (pipeline.get(DECODER) != null) {
                pipeline.replace(DECODER, DECODER, new PacedDecoder(options, peer));
                pipeline.addAfter("httpEncoder", "peer", peer);
            } else if (!equals(pipeline.last())) {
                pipeline.addLast(new Fitter(peer));
            }
            pipeline.remove(this);
            context.fireChannelRead(bytes);
        }
    }
}
