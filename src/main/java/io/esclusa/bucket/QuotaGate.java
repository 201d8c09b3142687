package io.esclusa.bucket;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.call.Call;
import io.esclusa.call.Gate;
import io.esclusa.db.Datastore;
import io.esclusa.loop.Caches;
import io.esclusa.loop.Loop;
import io.esclusa.quota.QuotaSettings;
import io.vertx.core.Future;
import java.util.function.Function;

/** Admits calls within their account's quota. Every admitted unit, but for a few pardons, was debited in PostgreSQL first. */
public final class QuotaGate implements Gate {
    private final Cache<Long, AccountGate> accounts = Caches.bounded();
    private final Function<Long, AccountGate> newGate;

    public QuotaGate(Loop loop, Datastore datastore, QuotaSettings settings) {
        Buckets buckets = new Buckets(loop, datastore, settings);
        newGate = accountId -> new AccountGate(accountId, loop, buckets, settings.drawAheadMillis());
    }

    @Override
    public Future<Void> admit(Call call) {
        AccountGate account = accounts.get(call.caller().accountId(), newGate);
        Future<Void> admission = account.admit(call.cost(), call.operation().settles());
        return call.operation().concernsQuota() ? admission.recover(account::pardon) : admission;
    }

    /** Returns the tokens that were drawn ahead. */
    public void drain() {
        accounts.asMap().values().forEach(AccountGate::returnReserve);
    }
}
