package io.esclusa.rig;

import java.util.ArrayList;
import java.util.List;

/** Steady streams of calls, offered in ticks of the cluster's clock. */
public final class Traffic {
    private final Cluster cluster;
    private final int tickMillis;
    private final List<Flow> flows = new ArrayList<>();

    private static final class Flow {
        double perTick;
        double owed;
        Runnable call;
    }

    public Traffic(Cluster cluster, int tickMillis) {
        this.cluster = cluster;
        this.tickMillis = tickMillis;
    }

    public Traffic add(double perSecond, Runnable call) {
        Flow flow = new Flow();
        flow.perTick = perSecond * tickMillis / 1000;
        flow.call = call;
        flows.add(flow);
        return this;
    }

    public void run(long millis) {
        for (long elapsed = 0; elapsed < millis; elapsed += tickMillis) {
            cluster.together(() -> {
                for (Flow flow : flows) {
                    for (flow.owed += flow.perTick; flow.owed > 0.999_999; flow.owed--) {
                        flow.call.run();
                    }
                }
            });
            cluster.advance(tickMillis);
        }
    }
}
