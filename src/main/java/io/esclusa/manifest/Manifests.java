package io.esclusa.manifest;

import io.esclusa.account.Account;
import io.esclusa.account.Accounts;
import io.esclusa.db.Datastore;
import io.esclusa.error.ApiException;
import io.esclusa.operator.Operator;
import io.esclusa.queue.Queues;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** Applies manifests, and describes what is stored as one. Any thread may call this. */
public final class Manifests {
    /** Every application takes this first, so each one plans from the whole result of the one before. */
    private static final String LOCK = "select esclusa.lock_flow_rules()";

    private static final String ONE_SNAPSHOT = "set transaction isolation level repeatable read, read only";

    private final Datastore datastore;
    private final List<Keeper<?>> keepers;
    private final Runnable onApplied;

    /** {@code onApplied} runs on the loop after a commit. */
    public Manifests(Datastore datastore, Operator operator, Queues queues, Runnable onApplied) {
        this.datastore = datastore;
        this.onApplied = onApplied;
        keepers = List.of(
                new AccountKeeper(),
                new KeyKeeper(operator.keys()),
                new QuotaKeeper(operator.quotas()),
                new QueueKeeper(queues),
                new TopicKeeper(operator.topics()),
                new SubscriptionKeeper(operator.subscriptions()),
                new TriggerKeeper(operator.triggers()),
                ShelfKeeper.ofApplications(operator.flow()),
                ShelfKeeper.ofRules(operator.flow()),
                ShelfKeeper.ofAlertRules(operator.alerts()));
    }

    /** All or nothing. A dry run does the same work and rolls it back, so it finds the same mistakes. */
    public Future<Outcome> apply(Manifest wanted, boolean prune, boolean dryRun) {
        List<String> accounts =
                wanted.all(Kind.ACCOUNT).values().stream().sorted().toList();
        return datastore
                .transaction(session -> {
                    Books books = new Books(session);
                    return session.createNativeQuery(LOCK, Boolean.class)
                            .getSingleResult()
                            .chain(() -> Books.each(accounts, name -> lockIfThere(books, name)))
                            .chain(() -> read(books))
                            .chain(() -> new Plan(keepers, books, wanted, prune).carryOut())
                            .invoke(outcome -> {
                                if (dryRun || !outcome.mistakes().isEmpty()) {
                                    session.currentTransaction().markForRollback();
                                }
                            });
                })
                .onSuccess(outcome -> {
                    if (!dryRun && outcome.mistakes().isEmpty()) {
                        onApplied.run();
                    }
                });
    }

    /** What is stored at one moment, with its secrets hidden: everything, or one account and no rules. */
    public Future<Manifest> export(@Nullable String account) {
        return datastore.session(session -> session.withTransaction(transaction -> {
            Books books = new Books(session);
            return session.createNativeQuery(ONE_SNAPSHOT)
                    .executeUpdate()
                    .chain(() -> accountsToExport(session, account))
                    .invoke(accounts -> accounts.forEach(books::open))
                    .chain(() -> read(books))
                    .map(done -> {
                        Manifest shown = new Manifest();
                        keepers.forEach(keeper -> copyHidden(keeper, books.stored(), shown, account == null));
                        return shown;
                    });
        }));
    }

    private static Uni<List<Account>> accountsToExport(Mutiny.StatelessSession session, @Nullable String account) {
        return account == null
                ? Accounts.all(session)
                : Accounts.get(session, account).map(one -> List.of(one));
    }

    private Uni<Void> read(Books books) {
        return Books.each(keepers, keeper -> keeper.read(books));
    }

    private static Uni<?> lockIfThere(Books books, String name) {
        return Accounts.get(books.session(), name)
                .call(account -> Accounts.lock(books.session(), account.id()))
                .invoke(books::open)
                // Making an account that is missing, or refusing its name, is a step of the plan.
                .onFailure(ApiException.class)
                .recoverWithNull();
    }

    private static <V> void copyHidden(Keeper<V> keeper, Manifest stored, Manifest shown, boolean withRules) {
        stored.all(keeper.kind()).forEach((address, value) -> {
            if (withRules || address.account().kind().equals(Kind.ACCOUNT)) {
                shown.put(
                        keeper.kind(),
                        address.section().owner(),
                        address.name(),
                        keeper.secret().hide(value));
            }
        });
    }
}
