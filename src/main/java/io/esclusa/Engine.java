package io.esclusa;

import io.esclusa.account.AccessKeys;
import io.esclusa.account.Accounts;
import io.esclusa.account.Credentials;
import io.esclusa.account.MasterKey;
import io.esclusa.alert.Alerts;
import io.esclusa.alert.Watch;
import io.esclusa.bucket.QuotaGate;
import io.esclusa.capacity.CapacityGate;
import io.esclusa.capacity.ClusterView;
import io.esclusa.changes.Changes;
import io.esclusa.command.Maintain;
import io.esclusa.command.Services;
import io.esclusa.consumption.ConsumerGuard;
import io.esclusa.consumption.Consumers;
import io.esclusa.db.Backend;
import io.esclusa.db.Datastores;
import io.esclusa.db.Statement;
import io.esclusa.flow.FlowGate;
import io.esclusa.flow.FlowRules;
import io.esclusa.flow.MeterSweep;
import io.esclusa.hold.Hold;
import io.esclusa.loop.Loop;
import io.esclusa.maintain.Maintenance;
import io.esclusa.maintain.Recount;
import io.esclusa.maintain.Sweep;
import io.esclusa.manifest.Manifests;
import io.esclusa.pipeline.Pipeline;
import io.esclusa.push.AddressGuard;
import io.esclusa.push.Pushing;
import io.esclusa.push.SigningKeys;
import io.esclusa.push.Transport;
import io.esclusa.queue.QueueCache;
import io.esclusa.queue.Queues;
import io.esclusa.quota.Applications;
import io.esclusa.quota.Quotas;
import io.esclusa.receive.HandOver;
import io.esclusa.receive.Receiving;
import io.esclusa.storage.StorageGate;
import io.esclusa.store.Census;
import io.esclusa.store.Clearing;
import io.esclusa.store.Deleting;
import io.esclusa.store.ReceiptHandles;
import io.esclusa.store.Sending;
import io.esclusa.store.Visibility;
import io.esclusa.token.Bearers;
import io.esclusa.token.UrlTokens;
import io.esclusa.topic.Publishing;
import io.esclusa.topic.Subscriptions;
import io.esclusa.topic.Topics;
import io.esclusa.trigger.Triggers;
import io.esclusa.usage.Figures;
import io.esclusa.usage.Recorder;
import io.esclusa.usage.RollUp;
import io.esclusa.wake.Wakeups;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.List;

/** One instance of the core, put together. Any thread may call its methods. */
public final class Engine {
    private static final Statement PING = new Statement("SELECT 1");

    private final Settings settings;
    private final Loop loop;
    private final Datastores datastores;
    private final Credentials credentials;
    private final Bearers bearers;
    private final Operator operator;
    private final Manifests manifests;
    private final Wakeups wakeups;
    private final AddressGuard addressGuard;
    private final SigningKeys signingKeys;
    private final Pushing pushing;
    private final Services services;
    private final FlowGate flow;
    private final QuotaGate quota;
    private final ConsumerGuard guard;
    private final Hold hold;
    private final Recorder recorder;
    private final Transport transport;
    private final Pipeline pipeline;

    public Engine(Settings settings, MasterKey masterKey, Loop loop, Backend backend, Transport transport) {
        this.settings = settings;
        this.loop = loop;
        this.transport = transport;
        datastores = Datastores.over(backend, loop);
        credentials = new Credentials(loop, datastores.hot(), masterKey);
        flow = new FlowGate(loop, datastores.hot(), settings.flow());
        bearers = new Bearers(loop, datastores.hot());
        wakeups = new Wakeups(loop, datastores.hot(), backend);
        addressGuard = new AddressGuard(settings.push());
        signingKeys = new SigningKeys(loop, backend, datastores.side(), masterKey);
        pushing = new Pushing(
                loop,
                datastores,
                wakeups,
                transport,
                settings.push(),
                settings.maintenance().intervalMillis());
        operator = new Operator(
                new Accounts(datastores.operator()),
                new AccessKeys(datastores.operator(), masterKey, credentials),
                new UrlTokens(datastores.operator()),
                new Quotas(datastores.operator(), settings.quota()),
                new Applications(datastores.operator(), settings.quota()),
                new Consumers(datastores.operator()),
                new FlowRules(datastores.operator(), flow),
                new Changes(datastores.operator()),
                new ClusterView(datastores.operator()),
                new Figures(datastores.operator(), settings.quota()),
                new Alerts(datastores.operator(), addressGuard),
                new Topics(datastores.operator(), settings.topic()),
                new Subscriptions(datastores.operator(), settings.topic(), addressGuard),
                new Triggers(datastores.operator(), addressGuard, pushing::refresh));
        manifests = new Manifests(
                datastores.lengthy(), operator, new Queues(datastores.lengthy(), settings.queue()), () -> {
                    flow.rulesChanged();
                    pushing.refresh();
                });
        guard = new ConsumerGuard(loop, datastores, settings.consumption());
        services = services(settings, loop, datastores, new ReceiptHandles(masterKey), wakeups, guard, flow);
        quota = new QuotaGate(loop, datastores.hot(), settings.quota());
        CapacityGate capacity = new CapacityGate(
                loop, datastores, settings.capacity(), settings.quota().tps());
        hold = new Hold(loop, settings.hold(), capacity::pressure);
        StorageGate storage =
                new StorageGate(loop, datastores.hot(), settings.quota().maxStoredBytes());
        recorder = new Recorder(loop, datastores.side(), settings.quota());
        flow.recordTo(recorder);
        pipeline =
                new Pipeline(loop, List.of(flow, capacity, storage, quota), hold, services, List.of(guard, recorder));
    }

    private Services services(
            Settings settings,
            Loop loop,
            Datastores datastores,
            ReceiptHandles handles,
            Wakeups wakeups,
            ConsumerGuard guard,
            FlowGate flow) {
        Queues queues = new Queues(datastores.side(), settings.queue());
        QueueCache cache = new QueueCache(loop, queues);
        Census census = new Census(loop, datastores.side());
        Visibility visibility = new Visibility(loop, datastores.hot(), cache, handles, wakeups, guard);
        Receiving receiving = new Receiving(
                loop, datastores, cache, new HandOver(handles, visibility, guard), wakeups, settings.poll());
        wakeups.subscribe(receiving);
        wakeups.subscribe(pushing);
        return new Services(
                new Accounts(datastores.side()),
                new Quotas(datastores.side(), settings.quota()),
                new Applications(datastores.side(), settings.quota()),
                queues,
                census,
                new Sending(loop, datastores.hot(), cache, handles, wakeups),
                receiving,
                new Deleting(loop, datastores.hot(), cache, handles, guard),
                visibility,
                new Clearing(loop, datastores.side(), queues, wakeups),
                flow,
                new Topics(datastores.side(), settings.topic()),
                new Subscriptions(datastores.side(), settings.topic(), addressGuard),
                new Publishing(loop, datastores, wakeups),
                new Triggers(datastores.side(), addressGuard, pushing::refresh),
                pushing,
                new Maintenance(
                        loop,
                        List.of(
                                new Sweep(loop, datastores.side()),
                                guard,
                                new Recount(loop, census),
                                new MeterSweep(datastores.side()),
                                new RollUp(loop, datastores.side()),
                                new Watch(loop, datastores.side(), settings.quota(), transport))));
    }

    public Settings settings() {
        return settings;
    }

    public Loop loop() {
        return loop;
    }

    public Datastores datastores() {
        return datastores;
    }

    public Credentials credentials() {
        return credentials;
    }

    public Bearers bearers() {
        return bearers;
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    public FlowGate flow() {
        return flow;
    }

    public Recorder recorder() {
        return recorder;
    }

    /** The figures of {@link #operator}, for an account's own view: on connections that are the tenants' to use. */
    public Figures tenantFigures() {
        return new Figures(datastores.side(), settings.quota());
    }

    public Manifests manifests() {
        return manifests;
    }

    public Operator operator() {
        return operator;
    }

    public AddressGuard addressGuard() {
        return addressGuard;
    }

    public SigningKeys signingKeys() {
        return signingKeys;
    }

    /** How many calls are waiting by design. */
    public Future<Waiting> waiting() {
        return loop.submit(
                () -> Future.succeededFuture(new Waiting(services.receiving().waitingPolls(), hold.held())));
    }

    /** Long polls, and refused calls in their hold. */
    public record Waiting(int polls, int held) {}

    /** Succeeds if the database answers. */
    public Future<Void> ping() {
        return datastores.operator().run(PING, Tuple.tuple()).mapEmpty();
    }

    /** What the {@code maintain} function does, for a platform's timer, which has no account. */
    public Future<Maintenance.Report> maintain() {
        return loop.submit(() -> Maintain.pass(services));
    }

    /** Starts the background housekeeping. */
    public void start() {
        int intervalMillis = settings.maintenance().intervalMillis();
        if (intervalMillis > 0) {
            loop.execute(() -> services.maintenance().runEvery(intervalMillis));
            loop.execute(pushing::start);
        }
    }

    /** Answers held and waiting calls at once, and stops background work. Later calls are served but never wait. */
    public Future<Void> drain() {
        return loop.submit(() -> {
            services.maintenance().stop();
            pushing.stop();
            services.receiving().drain();
            flow.drain();
            hold.drain();
            quota.drain();
            guard.drain();
            wakeups.close();
            return recorder.flush();
        });
    }
}
