package io.esclusa.usage;

import io.esclusa.account.Account;
import io.esclusa.account.Accounts;
import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.error.Names;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.quota.QuotaSettings;
import io.esclusa.throttle.Policy;
import io.esclusa.throttle.RequestIds;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the figures, summed over all instances. Each method takes an account's name, or null for all accounts.
 * Any thread may call this.
 */
public final class Figures {
    private static final Statement HISTORY = Statement.function("usage_history", 3);
    private static final Statement ACCOUNTS = Statement.function("account_usage", 4);
    private static final Statement RESOURCES = Statement.function("resource_usage", 8);
    private static final Statement INTERFACES = Statement.function("ranked_interfaces", 3);
    private static final Statement REFUSALS = Statement.function("refusals_between", 4);
    private static final int MAX_ACCOUNTS = 1000;
    /** A refusal is counted before its hold of up to 5 s, and gets its id after it, by the instance's own clock. */
    private static final int SECONDS_BEFORE_ID = 7;

    private static final int SECONDS_AFTER_ID = 2;

    private final Datastore datastore;
    private final Accounts accounts;
    private final QuotaSettings defaults;

    public Figures(Datastore datastore, QuotaSettings defaults) {
        this.datastore = datastore;
        this.accounts = new Accounts(datastore);
        this.defaults = defaults;
    }

    public Future<History> history(@Nullable String account, Span span) {
        return read(account, HISTORY, History.Point::of, span.stepSeconds(), span.points())
                .map(points -> new History(span.stepSeconds(), points));
    }

    /** The busiest first, and 1,000 at most. */
    public Future<List<AccountUsage>> accounts(@Nullable String account, Recent recent) {
        return read(
                        account,
                        ACCOUNTS,
                        row -> AccountUsage.of(row, defaults),
                        recent.seconds(),
                        defaults.tps(),
                        defaults.elasticCeiling())
                .map(all -> all.subList(0, Math.min(all.size(), MAX_ACCOUNTS)));
    }

    /** By account and name. */
    public Future<Page<ResourceUsage>> queues(@Nullable String account, Recent recent, PageRequest page) {
        return resources(account, Kind.QUEUE, recent, page);
    }

    public Future<Page<ResourceUsage>> topics(@Nullable String account, Recent recent, PageRequest page) {
        return resources(account, Kind.TOPIC, recent, page);
    }

    /** Grouped by application, {@code esclusa} first, and within each ranked by passed QPS. */
    public Future<List<InterfaceUsage>> interfaces(
            @Nullable String account, @Nullable String application, Recent recent) {
        if (application != null) {
            Names.checkApplication(application);
        }
        return read(account, INTERFACES, row -> InterfaceUsage.of(row, recent), application, recent.seconds());
    }

    /** Who is being refused, and by what, most first. */
    public Future<List<Throttling>> throttled(@Nullable String account, Recent recent) {
        return read(account, REFUSALS, Throttling::of, null, recent.seconds(), null);
    }

    public Future<Explanation> explain(@Nullable String account, String requestId) {
        Optional<Policy> policy = RequestIds.policyOf(requestId);
        long second = RequestIds.epochSecondOf(requestId);
        if (policy.isEmpty()) {
            return Future.succeededFuture(new Explanation(second * 1000, null, List.of()));
        }
        return read(
                        account,
                        REFUSALS,
                        Throttling::of,
                        policy.get().name(),
                        second - SECONDS_BEFORE_ID,
                        second + SECONDS_AFTER_ID)
                .map(lines -> new Explanation(second * 1000, policy.get().wireName(), lines));
    }

    /** A marker is an account's name, a slash, and a name. */
    private Future<Page<ResourceUsage>> resources(
            @Nullable String account, Kind kind, Recent recent, PageRequest page) {
        int slash = page.marker().indexOf('/');
        if (slash < 0 && !page.marker().isEmpty()) {
            throw ApiException.invalid("The marker must be the nextMarker of an earlier page.");
        }
        return read(
                        account,
                        RESOURCES,
                        row -> ResourceUsage.of(row, recent),
                        kind.name(),
                        recent.seconds(),
                        page.prefix(),
                        null,
                        page.marker().substring(0, Math.max(0, slash)),
                        page.marker().substring(slash + 1),
                        page.size() + 1)
                .map(found -> page.cut(found, entry -> entry.account() + "/" + entry.name()));
    }

    private <T> Future<List<T>> read(
            @Nullable String account, Statement statement, Function<Row, T> reader, @Nullable Object... arguments) {
        Future<@Nullable Long> owner = account == null
                ? Future.succeededFuture()
                : accounts.get(account).map(Account::id);
        return owner.compose(id -> {
                    Tuple all = Tuple.tuple().addLong(id);
                    Arrays.stream(arguments).forEach(all::addValue);
                    return datastore.run(statement, all);
                })
                .map(rows -> rows.stream().map(reader).toList());
    }
}
