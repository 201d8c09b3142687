package io.esclusa.app.bounds;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;

/**
 * Reads a connection in sips while connections hold too much. Closing some takes a turn of their loop, and in that one
 * turn a thousand others could each deliver a megabyte.
 */
final class Intake extends AdaptiveRecvByteBufAllocator {
    private static final int SIP_BYTES = 2048;

    /** As Netty has it for sockets. */
    private static final int READS_PER_TURN = 16;

    private final Peer peer;

    Intake(Peer peer) {
        this.peer = peer;
        maxMessagesPerRead(READS_PER_TURN);
    }

    @Override
    @SuppressWarnings("deprecation") // Netty's own method returns this type.
    public Handle newHandle() {
        return new DelegatingHandle(super.newHandle()) {
            @Override
            public ByteBuf allocate(ByteBufAllocator allocator) {
                return peer.mayReadFreely() ? super.allocate(allocator) : allocator.ioBuffer(SIP_BYTES);
            }

            @Override
            public boolean continueReading() {
                return super.continueReading() && peer.mayReadFreely();
            }
        };
    }
}
