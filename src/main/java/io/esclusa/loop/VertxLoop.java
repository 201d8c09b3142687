package io.esclusa.loop;

import io.netty.channel.EventLoop;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.ContextInternal;
import io.vertx.core.impl.VertxInternal;
import java.lang.management.ManagementFactory;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** The loop of a running instance: one of Vert.x's event loops, on the real clock. */
public final class VertxLoop implements Loop {
    private final ContextInternal context;
    private final EventLoop thread;

    public VertxLoop(Vertx vertx) {
        context = ((VertxInternal) vertx).createEventLoopContext();
        thread = context.nettyEventLoop();
    }

    public Context context() {
        return context;
    }

    @Override
    public long nanos() {
        return System.nanoTime();
    }

    @Override
    public long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    @Override
    public void execute(Runnable task) {
        if (thread.inEventLoop()) {
            context.dispatch(task);
        } else {
            defer(task);
        }
    }

    @Override
    public void defer(Runnable task) {
        thread.execute(() -> context.dispatch(task));
    }

    @Override
    public Timer schedule(long delayMillis, Runnable task) {
        ScheduledFuture<?> timer = thread.schedule(() -> context.dispatch(task), delayMillis, TimeUnit.MILLISECONDS);
        return () -> timer.cancel(false);
    }
}
