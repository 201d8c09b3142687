package io.esclusa.hold;

import io.esclusa.call.Call;
import io.esclusa.loop.Loop;
import io.esclusa.throttle.Overrun;
import io.esclusa.throttle.RecentSum;
import io.vertx.core.Promise;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;

/** Delays 429s, so that clients which retry at once slow down. A hold is a timer, and keeps nothing of the request. */
public final class Hold {
    private final Loop loop;
    private final HoldPolicy policy;
    private final DoubleSupplier pressure;
    private final RandomGenerator random = new SplittableRandom();
    private final RecentSum refusalsPerSecond = new RecentSum(1000);
    private final Set<Held> held = new HashSet<>();
    private int maxHeld;

    /** The {@code pressure} is how hard the instance is working, from 0 to 1 */
    public Hold(Loop loop, HoldSettings settings, DoubleSupplier pressure) {
        this.loop = loop;
        this.policy = new HoldPolicy(settings);
        this.pressure = pressure;
        this.maxHeld = settings.maxHeld();
    }

    /** Fails the answer with the 429, once the hold is over. Returns how many milliseconds that will take. */
    public int refuse(Call call, Overrun overrun, Promise<?> answer) {
        long now = loop.millis();
        refusalsPerSecond.add(now, 1);
        long wanted = policy.millis(
                overrun.overload(), pressure.getAsDouble(), refusalsPerSecond.at(now), random.nextDouble());
        int millis = (int) Math.min(wanted, call.deadlineMillis() - now);
        if (millis <= 0 || held.size() >= maxHeld || call.hangup().happened()) {
            answer.fail(overrun.afterHold(0));
            return 0;
        }
        Held one = new Held(overrun, answer, now, millis);
        held.add(one);
        one.timer = loop.schedule(millis, one::release);
        call.hangup().listen(one::release);
        return millis;
    }

    public int held() {
        return held.size();
    }

    /** Answers every held call now, and holds no later one. */
    public void drain() {
        maxHeld = 0;
        List.copyOf(held).forEach(Held::release);
    }

    private final class Held {
        private final Overrun overrun;
        private final Promise<?> answer;
        private final long sinceMillis;
        private final int plannedMillis;
        private Loop.Timer timer = Loop.Timer.NONE;

        Held(Overrun overrun, Promise<?> answer, long sinceMillis, int plannedMillis) {
            this.overrun = overrun;
            this.answer = answer;
            this.sinceMillis = sinceMillis;
            this.plannedMillis = plannedMillis;
        }

        void release() {
            if (held.remove(this)) {
                timer.cancel();
                answer.fail(overrun.afterHold((int) Math.min(plannedMillis, loop.millis() - sinceMillis)));
            }
        }
    }
}
