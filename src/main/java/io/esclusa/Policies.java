package io.esclusa;

import io.esclusa.bucket.QuotaGate;
import io.esclusa.capacity.CapacityGate;
import io.esclusa.command.Services;
import io.esclusa.consumption.ConsumerGuard;
import io.esclusa.db.Datastores;
import io.esclusa.flow.FlowGate;
import io.esclusa.hold.Hold;
import io.esclusa.loop.Loop;
import io.esclusa.pipeline.Pipeline;
import io.esclusa.storage.StorageGate;
import io.esclusa.usage.Recorder;
import io.vertx.core.Future;
import java.util.List;

/** The policies of one instance, and the order in which a call meets them. */
final class Policies {
    final FlowGate flow;
    final ConsumerGuard guard;
    final Hold hold;
    final Recorder recorder;
    final StorageGate storage;
    private final CapacityGate capacity;

    private final QuotaGate quota;
    private final Loop loop;

    Policies(Settings settings, Loop loop, Datastores datastores) {
        this.loop = loop;
        flow = new FlowGate(loop, datastores.hot(), settings.flow());
        capacity = new CapacityGate(
                loop, datastores, settings.capacity(), settings.quota().tps());
        storage = new StorageGate(loop, datastores.hot(), settings.quota().maxStoredBytes());
        quota = new QuotaGate(loop, datastores.hot(), settings.quota());
        guard = new ConsumerGuard(loop, datastores, settings.consumption());
        hold = new Hold(loop, settings.hold(), capacity::pressure);
        recorder = new Recorder(loop, datastores.side(), settings.quota());
        flow.recordTo(recorder);
    }

    /** The quota comes last, so that a call which another policy refuses costs none. */
    Pipeline inFrontOf(Services services) {
        return new Pipeline(loop, List.of(flow, capacity, storage, quota), hold, services, List.of(guard, recorder));
    }

    /** Answers the calls that wait in a line or a hold, and reports what the other instances have yet to hear. */
    Future<Void> drain() {
        flow.drain();
        hold.drain();
        quota.drain();
        guard.drain();
        return recorder.flush();
    }
}
