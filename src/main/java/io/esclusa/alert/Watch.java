package io.esclusa.alert;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.esclusa.maintain.Chore;
import io.esclusa.maintain.Maintenance;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.push.Transport;
import io.esclusa.quota.QuotaSettings;
import io.esclusa.storage.StoredBytes;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;

/** Evaluates the alert rules, and posts what is due. Without rules, it costs one small statement. */
public final class Watch implements Chore {
    private static final Statement WORK = Statement.function("alert_work", 0);
    private static final Statement EVALUATE = Statement.function("evaluate_alerts", 2);

    private final Loop loop;
    private final Datastore datastore;
    private final QuotaSettings defaults;
    private final Webhooks webhooks;

    public Watch(Loop loop, Datastore datastore, QuotaSettings defaults, Transport transport, SealedUrls urls) {
        this.loop = loop;
        this.datastore = datastore;
        this.defaults = defaults;
        webhooks = new Webhooks(loop, datastore, transport, urls);
    }

    @Override
    public Future<Maintenance.Report> run(long deadlineMillis) {
        return datastore
                .run(WORK, Tuple.tuple())
                .compose(rows -> rows.size() == 0
                        ? Future.<Void>succeededFuture()
                        : measure(rows.iterator().next().getArrayOfLongs("to_measure"), deadlineMillis)
                                .compose(done ->
                                        datastore.run(EVALUATE, Tuple.of(defaults.tps(), defaults.elasticCeiling())))
                                .compose(done -> webhooks.postDue()))
                .map(Maintenance.Report.NOTHING);
    }

    /** Each in a transaction of its own, since a measurement holds a lock that the account's sends may wait for. */
    private Future<?> measure(Long[] accounts, long deadlineMillis) {
        StoredBytes stored = new StoredBytes(datastore);
        Future<Long> last = Future.succeededFuture(0L);
        for (long account : accounts) {
            last = last.compose(
                    before -> loop.millis() < deadlineMillis ? stored.of(account) : Future.succeededFuture(0L));
        }
        return last;
    }
}
