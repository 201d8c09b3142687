package io.esclusa;

import io.esclusa.account.AccessKeys;
import io.esclusa.account.Accounts;
import io.esclusa.account.Credentials;
import io.esclusa.account.MasterKey;
import io.esclusa.alert.Alerts;
import io.esclusa.alert.Watch;
import io.esclusa.capacity.ClusterView;
import io.esclusa.changes.Changes;
import io.esclusa.command.Services;
import io.esclusa.consumption.Consumers;
import io.esclusa.db.Backend;
import io.esclusa.db.Datastore;
import io.esclusa.db.Datastores;
import io.esclusa.flow.FlowRules;
import io.esclusa.flow.MeterSweep;
import io.esclusa.loop.Loop;
import io.esclusa.maintain.Maintenance;
import io.esclusa.manifest.Manifests;
import io.esclusa.operator.Operator;
import io.esclusa.operator.Overview;
import io.esclusa.outbound.AddressGuard;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.push.Pushing;
import io.esclusa.push.Transport;
import io.esclusa.queue.QueueCache;
import io.esclusa.queue.Queues;
import io.esclusa.quota.Applications;
import io.esclusa.quota.Quotas;
import io.esclusa.receive.HandOver;
import io.esclusa.receive.Receiving;
import io.esclusa.store.Census;
import io.esclusa.store.Clearing;
import io.esclusa.store.Deleting;
import io.esclusa.store.ReceiptHandles;
import io.esclusa.store.Recount;
import io.esclusa.store.Sending;
import io.esclusa.store.Sweep;
import io.esclusa.store.Visibility;
import io.esclusa.token.UrlTokens;
import io.esclusa.topic.Publishing;
import io.esclusa.topic.Subscriptions;
import io.esclusa.topic.Topics;
import io.esclusa.trigger.Triggers;
import io.esclusa.usage.Figures;
import io.esclusa.usage.RollUp;
import io.esclusa.wake.Wakeups;
import java.util.List;

/** Makes the services of one instance, and gives each its share of the pool and the parts that it has in common with others. */
final class Assembly {
    final Datastores datastores;
    final Credentials credentials;
    final Policies policies;
    final Wakeups wakeups;
    final AddressGuard addressGuard;
    final Pushing pushing;
    private final Settings settings;
    private final MasterKey masterKey;
    private final SealedUrls urls;
    private final Loop loop;
    private final Transport transport;

    Assembly(Settings settings, MasterKey masterKey, Loop loop, Backend backend, Transport transport) {
        this.settings = settings;
        this.masterKey = masterKey;
        this.loop = loop;
        this.transport = transport;
        urls = new SealedUrls(masterKey);
        datastores = Datastores.over(backend, loop);
        credentials = new Credentials(loop, datastores.hot(), masterKey);
        policies = new Policies(settings, loop, datastores);
        wakeups = new Wakeups(loop, datastores.hot(), backend);
        addressGuard = new AddressGuard(settings.push());
        pushing = new Pushing(
                loop,
                datastores,
                wakeups,
                transport,
                urls,
                settings.push(),
                settings.maintenance().intervalMillis());
    }

    Operator operator() {
        Datastore own = datastores.operator();
        Overview overview = overviewOn(own);
        return new Operator(
                new Accounts(own),
                new AccessKeys(own, masterKey, credentials),
                new UrlTokens(own),
                new Quotas(own, settings.quota()),
                overview.applications(),
                overview.consumers(),
                new FlowRules(own, policies.flow),
                new Changes(own),
                new ClusterView(own),
                overview.figures(),
                overview.alerts(),
                new Topics(own, settings.topic()),
                new Subscriptions(own, settings.topic(), addressGuard, urls),
                new Triggers(own, addressGuard, urls, pushing::refresh));
    }

    Overview overviewOn(Datastore datastore) {
        return new Overview(
                new Figures(datastore, settings.quota()),
                new Alerts(datastore, addressGuard, urls),
                new Applications(datastore, settings.quota()),
                new Consumers(datastore));
    }

    Manifests manifests(Operator operator) {
        return new Manifests(datastores.lengthy(), operator, new Queues(datastores.lengthy(), settings.queue()), () -> {
            policies.flow.rulesChanged();
            pushing.refresh();
        });
    }

    Services services() {
        Datastore hot = datastores.hot();
        Datastore side = datastores.side();
        ReceiptHandles handles = new ReceiptHandles(masterKey);
        Queues queues = new Queues(side, settings.queue());
        QueueCache cache = new QueueCache(loop, queues);
        Census census = new Census(loop, side);
        Visibility visibility = new Visibility(loop, hot, cache, handles, wakeups, policies.guard);
        HandOver handOver = new HandOver(handles, visibility, policies.guard);
        Receiving receiving = new Receiving(loop, datastores, cache, handOver, wakeups, settings.poll());
        wakeups.subscribe(receiving);
        wakeups.subscribe(pushing);
        return new Services(
                new Accounts(side),
                new Quotas(side, settings.quota()),
                new Applications(side, settings.quota()),
                queues,
                census,
                new Sending(loop, hot, cache, handles, wakeups),
                receiving,
                new Deleting(loop, hot, cache, handles, policies.guard),
                visibility,
                new Clearing(loop, side, queues, wakeups),
                policies.flow,
                new Topics(side, settings.topic()),
                new Subscriptions(side, settings.topic(), addressGuard, urls),
                new Publishing(loop, datastores, wakeups, policies.storage),
                new Triggers(side, addressGuard, urls, pushing::refresh),
                pushing,
                maintenance(census));
    }

    private Maintenance maintenance(Census census) {
        Datastore side = datastores.side();
        return new Maintenance(
                loop,
                List.of(
                        new Sweep(loop, side),
                        policies.guard,
                        new Recount(loop, census),
                        new MeterSweep(side),
                        new RollUp(loop, side),
                        new Watch(loop, side, settings.quota(), transport, urls)));
    }
}
