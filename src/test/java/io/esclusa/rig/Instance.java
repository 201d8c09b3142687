package io.esclusa.rig;

import static io.esclusa.rig.Futures.await;

import io.esclusa.Engine;
import io.esclusa.account.NewKey;
import io.esclusa.operator.Operator;
import io.esclusa.quota.QuotaChange;

/** One engine of a test's cluster. */
public final class Instance {
    private final Engine engine;
    private final ManualLoop loop;
    private volatile boolean frozen;

    Instance(Engine engine, ManualLoop loop) {
        this.engine = engine;
        this.loop = loop;
    }

    public Engine engine() {
        return engine;
    }

    /** Makes an account with a key and a hard cap, and returns its client on this instance. */
    public Client account(String name, int tps) {
        Operator operator = engine.operator();
        await(operator.accounts().put(name));
        await(operator.quotas().put(name, new QuotaChange(tps, 1.0, null, null)));
        NewKey key = await(operator.keys().create(name));
        return new Client(
                this, await(engine.credentials().find(key.accessKeyId())).caller());
    }

    /** An account whose quota is out of the way. */
    public Client account(String name) {
        return account(name, 10_000_000);
    }

    /** Its timers stop, while its clock goes on. */
    public void freeze() {
        frozen = true;
    }

    public void thaw() {
        frozen = false;
    }

    void advance(long millis) {
        if (frozen) {
            loop.skip(millis);
        } else {
            loop.advance(millis);
        }
    }

    long millisToNextTimer() {
        return frozen ? Long.MAX_VALUE : loop.millisToNextTimer();
    }

    boolean isIdle() {
        return loop.isIdle() && engine.datastores().inFlight() == 0;
    }
}
