package io.esclusa.rig;

import io.esclusa.loop.Loop;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** A loop whose clock moves only when a test moves it. */
public final class ManualLoop implements Loop {
    private final Executor now;
    private final Executor later;
    private final TreeSet<Task> timers =
            new TreeSet<>(Comparator.comparingLong(Task::dueMillis).thenComparingLong(Task::serial));
    private final AtomicInteger deferred = new AtomicInteger();
    private volatile long millis;
    private long serial;

    private record Task(long dueMillis, long serial, Runnable action) {}

    /** On the test's own thread, for a policy that needs no database. Deferred work runs at once. */
    public ManualLoop() {
        now = Runnable::run;
        later = Runnable::run;
    }

    ManualLoop(Loop thread, long startMillis) {
        now = thread::execute;
        later = thread::defer;
        millis = startMillis;
    }

    @Override
    public long nanos() {
        return millis * 1_000_000;
    }

    @Override
    public long cpuNanos() {
        return 0;
    }

    @Override
    public void execute(Runnable task) {
        now.execute(counted(task));
    }

    @Override
    public void defer(Runnable task) {
        later.execute(counted(task));
    }

    @Override
    public Timer schedule(long delayMillis, Runnable action) {
        Task task = new Task(millis + Math.max(0, delayMillis), serial++, action);
        timers.add(task);
        return () -> timers.remove(task);
    }

    /** Moves the clock, and runs each timer at its own time. Call this on the loop's thread. */
    public void advance(long byMillis) {
        long until = millis + byMillis;
        while (!timers.isEmpty() && timers.first().dueMillis() <= until) {
            Task next = timers.pollFirst();
            millis = Math.max(millis, next.dueMillis());
            next.action().run();
        }
        millis = until;
    }

    public int timers() {
        return timers.size();
    }

    /** Moves the clock and runs nothing, as for a frozen process. */
    void skip(long byMillis) {
        long until = millis + byMillis;
        millis = until;
    }

    long millisToNextTimer() {
        return timers.isEmpty() ? Long.MAX_VALUE : Math.max(0, timers.first().dueMillis() - millis);
    }

    boolean isIdle() {
        return deferred.get() == 0;
    }

    private Runnable counted(Runnable task) {
        deferred.incrementAndGet();
        return () -> {
            try {
                task.run();
            } finally {
                deferred.decrementAndGet();
            }
        };
    }
}
