package io.esclusa.manifest;

import io.esclusa.changes.Actor;
import io.esclusa.quota.Quota;
import io.esclusa.quota.QuotaChange;
import io.esclusa.quota.Quotas;
import io.smallrye.mutiny.Uni;

record QuotaKeeper(Quotas quotas) implements Keeper<QuotaChange> {

    @Override
    public Kind<QuotaChange> kind() {
        return Kind.QUOTA;
    }

    @Override
    public Uni<?> read(Books books) {
        return books.eachAccount((owner, account) -> Quotas.own(books.session(), account.id())
                .invoke(own -> own.ifPresent(quota -> books.stored().put(kind(), owner, "", inFull(quota)))));
    }

    @Override
    public Uni<?> put(Books books, Address address, QuotaChange quota) {
        return quotas.put(books.session(), Actor.OPERATOR, books.accountOf(address), quota);
    }

    @Override
    public Uni<?> delete(Books books, Address address) {
        return quotas.reset(books.session(), Actor.OPERATOR, books.accountOf(address));
    }

    @Override
    public QuotaChange complete(QuotaChange quota) {
        return inFull(quotas.complete(quota));
    }

    private static QuotaChange inFull(Quota quota) {
        return new QuotaChange(quota.tps(), quota.elasticCeiling(), quota.selfServiceMaxTps(), quota.maxStoredBytes());
    }
}
