package io.esclusa.manifest;

import io.esclusa.alert.AlertRule;
import io.esclusa.alert.Alerts;
import io.esclusa.changes.Actor;
import io.esclusa.flow.FlowApplication;
import io.esclusa.flow.FlowRule;
import io.esclusa.flow.FlowRules;
import io.esclusa.page.PageRequest;
import io.esclusa.shelf.Shelf;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps flow rules, applications or alert rules. {@code lossOf} says what deleting one loses. */
record ShelfKeeper<V>(
        Kind<V> kind, Shelf<V> shelf, Function<V, String> nameOf, Function<V, String> lossOf, Secret<V> secret)
        implements Keeper<V> {

    static Keeper<FlowRule> ofRules(FlowRules flow) {
        return new ShelfKeeper<>(Kind.FLOW_RULE, flow.rules().shelf(), FlowRule::name, rule -> "", Secret.none());
    }

    static Keeper<FlowApplication> ofApplications(FlowRules flow) {
        return new ShelfKeeper<>(
                Kind.APPLICATION,
                flow.applications().shelf(),
                FlowApplication::name,
                application ->
                        application.account() == null ? "" : "its owner, so its rules come to apply to every account",
                Secret.none());
    }

    static Keeper<AlertRule> ofAlertRules(Alerts alerts) {
        Secret<AlertRule> webhook = new Secret<>(
                "webhook",
                rule -> Optional.ofNullable(rule.webhook()),
                AlertRule::withWebhook,
                Secret::maskPathAndQuery);
        return new ShelfKeeper<>(Kind.ALERT_RULE, alerts.rules().shelf(), AlertRule::name, rule -> "", webhook);
    }

    @Override
    public Uni<?> read(Books books) {
        return shelf.list(books.session(), PageRequest.of(null, null, null))
                .invoke(all -> all.entries().forEach(one -> books.stored().put(kind, null, nameOf.apply(one), one)));
    }

    @Override
    public Uni<?> put(Books books, Address address, V value) {
        return shelf.put(books.session(), Actor.OPERATOR, value);
    }

    @Override
    public Uni<?> delete(Books books, Address address) {
        return shelf.delete(books.session(), Actor.OPERATOR, address.name());
    }

    @Override
    public Uni<String> loss(Books books, Address address, V before, @Nullable V after) {
        return Keeper.lossIf(after == null, lossOf.apply(before));
    }
}
