package io.esclusa.alert;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.error.Names;
import io.esclusa.outbound.AddressGuard;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.shelf.Register;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The alert rules, and what they have found, for one account or for all. Any thread may call this. */
public final class Alerts {
    private static final Statement ACTIVE = Statement.named("list-alerts");
    private static final Statement EVENTS = Statement.named("list-alert-events");

    private final Datastore datastore;
    private final Register<AlertRule> rules;

    public Alerts(Datastore datastore, AddressGuard guard, SealedUrls urls) {
        this.datastore = datastore;
        rules = new Register<>(datastore, AlertRules.shelf(guard, urls), () -> {});
    }

    public Register<AlertRule> rules() {
        return rules;
    }

    /** Up to 1,000: those that are firing, and then those that are pending. */
    public Future<List<Alert>> active(@Nullable String account) {
        return datastore
                .run(ACTIVE, Tuple.of(checked(account)))
                .map(rows -> rows.stream()
                        .map(row ->
                                Alert.of(row.getBoolean("firing") ? Alert.Status.FIRING : Alert.Status.PENDING, row))
                        .toList());
    }

    /** Newest first. */
    public Future<Page<AlertEvent>> events(@Nullable String account, PageRequest page) {
        return datastore
                .run(EVENTS, Tuple.of(checked(account), page.newestId(), page.size() + 1))
                .map(rows -> page.cut(rows.stream().map(AlertEvent::of).toList(), event -> Long.toString(event.id())));
    }

    private static @Nullable String checked(@Nullable String account) {
        if (account != null) {
            Names.checkAccount(account);
        }
        return account;
    }
}
