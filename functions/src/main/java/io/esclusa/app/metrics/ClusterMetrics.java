package io.esclusa.app.metrics;

import io.esclusa.alert.Alert;
import io.esclusa.capacity.ClusterStatus;
import io.esclusa.operator.Operator;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.usage.AccountUsage;
import io.esclusa.usage.Figures;
import io.esclusa.usage.Recent;
import io.esclusa.usage.ResourceUsage;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the database knows of the whole cluster. Every instance reports the same, so these are not to be summed. */
record ClusterMetrics(
        List<AccountUsage> accounts,
        List<ResourceUsage> queues,
        List<ResourceUsage> topics,
        List<Alert> alerts,
        ClusterStatus status) {
    private static final int MAX_PAGES = 10;
    private static final int MAX_RESOURCES = 1000;

    static Future<ClusterMetrics> read(Operator operator) {
        Figures figures = operator.figures();
        Future<List<AccountUsage>> accounts = figures.accounts(null, Recent.DEFAULT);
        Future<List<ResourceUsage>> queues = pages(page -> figures.queues(null, Recent.DEFAULT, page), "", MAX_PAGES);
        Future<List<ResourceUsage>> topics = pages(page -> figures.topics(null, Recent.DEFAULT, page), "", MAX_PAGES);
        Future<List<Alert>> alerts = operator.alerts().active(null);
        Future<ClusterStatus> status = operator.cluster().status();
        return Future.all(accounts, queues, topics, alerts, status)
                .map(all -> new ClusterMetrics(
                        accounts.result(), queues.result(), topics.result(), alerts.result(), status.result()));
    }

    void addTo(Families out) {
        addAccounts(out);
        addResources(out, "queue", queues);
        addResources(out, "topic", topics);
        out.gauge("elastic_factor", "Where limits stand, from 0 at the quota to 1 at the ceiling")
                .add(status.elasticFactor());
        out.gauge("instances", "Instances that served calls in the last half minute")
                .add(status.instances().size());
        out.gauge("highest_pressure", "The pressure of the instance that has most, from 0 to 1")
                .add(status.instances().stream()
                        .mapToDouble(ClusterStatus.InstanceReport::pressure)
                        .max()
                        .orElse(0));
        Families.Family firing = out.gauge("alerts_firing", "Alerts that are firing", "rule");
        alerts.stream()
                .filter(alert -> alert.status() == Alert.Status.FIRING)
                .collect(Collectors.groupingBy(Alert::rule, Collectors.counting()))
                .forEach((rule, count) -> firing.add(count, rule));
    }

    private void addAccounts(Families out) {
        Map<String, Long> stored = Stream.concat(queues.stream(), topics.stream())
                .collect(Collectors.toMap(ResourceUsage::account, ResourceUsage::storedBytes, Long::sum));
        Function<AccountUsage, List<String>> name = usage -> List.of(usage.account());
        out.gauge("account_tps", "Quota units per second", "account")
                .addEach(accounts, usage -> usage.rates().tps(), name);
        out.gauge("account_quota_tps", "The quota in force", "account").addEach(accounts, AccountUsage::quota, name);
        out.gauge("account_limit_tps", "The limit in force", "account")
                .addEach(accounts, AccountUsage::limitInForce, name);
        out.gauge("account_stored_bytes", "What the account stores", "account")
                .addEach(accounts, usage -> stored.getOrDefault(usage.account(), 0L), name);
        out.gauge("account_max_stored_bytes", "What the account may store", "account")
                .addEach(accounts, AccountUsage::maxStoredBytes, name);
        out.gauge("account_marked_consumers", "Consumers marked for not deleting", "account")
                .addEach(accounts, AccountUsage::markedConsumers, name);
    }

    private static void addResources(Families out, String kind, List<ResourceUsage> all) {
        List<ResourceUsage> shown = all.stream()
                .sorted(Comparator.comparingDouble(usage -> -usage.backlog().total() - usage.tps()))
                .limit(MAX_RESOURCES)
                .toList();
        Function<ResourceUsage, List<String>> name = usage -> List.of(usage.account(), usage.name());
        out.gauge(kind + "_tps", "Quota units per second", "account", kind).addEach(shown, ResourceUsage::tps, name);
        out.gauge(kind + "_stored_bytes", "The size of its messages", "account", kind)
                .addEach(shown, ResourceUsage::storedBytes, name);
        out.gauge(kind + "_oldest_message_seconds", "The age of its oldest message", "account", kind)
                .addEach(shown, usage -> Objects.requireNonNullElse(usage.oldestAgeMillis(), 0L) / 1e3, name);
        Families.Family messages = out.gauge(kind + "_messages", "Its backlog", "account", kind, "state");
        shown.forEach(usage -> messages.add(usage.backlog().active(), usage.account(), usage.name(), "active")
                .add(usage.backlog().inactive(), usage.account(), usage.name(), "inactive")
                .add(usage.backlog().delayed(), usage.account(), usage.name(), "delayed"));
    }

    private static Future<List<ResourceUsage>> pages(
            Function<PageRequest, Future<Page<ResourceUsage>>> listing, String marker, int pagesLeft) {
        return listing.apply(PageRequest.of(null, marker, null)).compose(page -> {
            String next = page.nextMarker();
            return next == null || pagesLeft == 1
                    ? Future.succeededFuture(page.entries())
                    : pages(listing, next, pagesLeft - 1)
                            .map(rest -> Stream.concat(page.entries().stream(), rest.stream())
                                    .toList());
        });
    }
}
