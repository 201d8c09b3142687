package io.esclusa.app.fn;

import io.esclusa.account.Account;
import io.esclusa.account.Accounts;
import io.esclusa.db.Datastore;
import io.esclusa.hold.PlantedPolicy;
import io.vertx.core.Future;
import java.util.List;

/** Breaks every boundary of an adapter, and closes a cycle, to show that the rules can fail. */
public record PlantedAdapter(PlantedPolicy policy, Datastore datastore) {
    public Future<List<Account>> accounts() {
        return datastore.session(session -> Accounts.all(session));
    }
}
