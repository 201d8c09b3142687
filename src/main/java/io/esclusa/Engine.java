package io.esclusa;

import io.esclusa.account.Credentials;
import io.esclusa.account.MasterKey;
import io.esclusa.command.Maintain;
import io.esclusa.command.Services;
import io.esclusa.db.Backend;
import io.esclusa.db.Datastores;
import io.esclusa.db.GroupCommit;
import io.esclusa.db.Statement;
import io.esclusa.flow.FlowGate;
import io.esclusa.loop.Loop;
import io.esclusa.maintain.Maintenance;
import io.esclusa.manifest.Manifests;
import io.esclusa.operator.Operator;
import io.esclusa.operator.Overview;
import io.esclusa.outbound.AddressGuard;
import io.esclusa.pipeline.Pipeline;
import io.esclusa.push.SigningKeys;
import io.esclusa.push.Transport;
import io.esclusa.token.Bearers;
import io.esclusa.usage.Recorder;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;

/** One instance of the core, as adapters see it. Any thread may call its methods. */
public final class Engine {
    private static final Statement PING = new Statement("SELECT 1");
    private static final int MAX_GROUP_PINGS = 1024;

    private final Settings settings;
    private final Loop loop;
    private final Assembly parts;
    private final Bearers bearers;
    private final SigningKeys signingKeys;
    private final Operator operator;
    private final Overview operatorsOverview;
    private final Overview tenantsOverview;
    private final GroupCommit<Statement, Statement> pings;
    private final Manifests manifests;
    private final Services services;
    private final Pipeline pipeline;

    public Engine(Settings settings, MasterKey masterKey, Loop loop, Backend backend, Transport transport) {
        this.settings = settings;
        this.loop = loop;
        parts = new Assembly(settings, masterKey, loop, backend, transport);
        bearers = new Bearers(loop, parts.datastores.hot());
        signingKeys = new SigningKeys(loop, backend, parts.datastores.side(), masterKey);
        operator = parts.operator();
        operatorsOverview = parts.overviewOn(parts.datastores.operator());
        tenantsOverview = parts.overviewOn(parts.datastores.side());
        pings = new GroupCommit<>(
                loop,
                MAX_GROUP_PINGS,
                ping -> 1,
                group -> parts.datastores.operator().run(PING, Tuple.tuple()).map(group));
        manifests = parts.manifests(operator);
        services = parts.services();
        pipeline = parts.policies.inFrontOf(services);
    }

    public Settings settings() {
        return settings;
    }

    public Loop loop() {
        return loop;
    }

    public Datastores datastores() {
        return parts.datastores;
    }

    public Credentials credentials() {
        return parts.credentials;
    }

    public Bearers bearers() {
        return bearers;
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    public FlowGate flow() {
        return parts.policies.flow;
    }

    public Recorder recorder() {
        return parts.policies.recorder;
    }

    public Overview operatorsOverview() {
        return operatorsOverview;
    }

    /** For an account's view of itself: on connections that are the tenants' to use. */
    public Overview tenantsOverview() {
        return tenantsOverview;
    }

    public Manifests manifests() {
        return manifests;
    }

    public Operator operator() {
        return operator;
    }

    public AddressGuard addressGuard() {
        return parts.addressGuard;
    }

    public SigningKeys signingKeys() {
        return signingKeys;
    }

    /** How many calls are waiting by design. */
    public Future<Waiting> waiting() {
        return loop.submit(() ->
                Future.succeededFuture(new Waiting(services.receiving().waitingPolls(), parts.policies.hold.held())));
    }

    /** Long polls, and refused calls in their hold. */
    public record Waiting(int polls, int held) {}

    /** Succeeds if the database answers. Anyone may ask, so those who ask together share one statement. */
    public Future<Void> ping() {
        return loop.submit(() -> pings.submit(PING)).mapEmpty();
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
            loop.execute(parts.pushing::start);
        }
    }

    /** Answers held and waiting calls at once, and stops background work. Later calls are served but never wait. */
    public Future<Void> drain() {
        return loop.submit(() -> {
            services.maintenance().stop();
            parts.pushing.stop();
            services.receiving().drain();
            parts.wakeups.close();
            return parts.policies.drain();
        });
    }
}
