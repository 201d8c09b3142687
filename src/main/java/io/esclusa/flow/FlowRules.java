package io.esclusa.flow;

import io.esclusa.db.Datastore;
import io.esclusa.shelf.Shelf;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.Optional;
import java.util.function.Function;
import org.hibernate.reactive.mutiny.Mutiny;

/** The operator's access to flow rules and applications. Any thread may call this. */
public final class FlowRules {
    private final Shelf<FlowRule> rules = new Shelf<>(new Shelf.Kind<>(
            "flow rule",
            FlowRuleRow.class,
            FlowRuleRow::new,
            FlowRuleRow::toRule,
            FlowRule::name,
            rule -> Optional.ofNullable(rule.target().account()),
            FlowRule::summary));
    private final Shelf<FlowApplication> applications = new Shelf<>(new Shelf.Kind<>(
            "application",
            FlowApplicationRow.class,
            FlowApplicationRow::new,
            FlowApplicationRow::toApplication,
            FlowApplication::name,
            application -> Optional.ofNullable(application.account()),
            FlowApplication::summary));
    private final Datastore datastore;
    private final FlowGate gate;

    public FlowRules(Datastore datastore, FlowGate gate) {
        this.datastore = datastore;
        this.gate = gate;
    }

    public Shelf<FlowRule> rules() {
        return rules;
    }

    public Shelf<FlowApplication> applications() {
        return applications;
    }

    /** Runs the work as one transaction. This instance obeys it from then on, and the others within a second. */
    public <T> Future<T> change(Function<Mutiny.StatelessSession, Uni<T>> work) {
        return datastore.transaction(work).andThen(done -> gate.rulesChanged());
    }

    public <T> Future<T> read(Function<Mutiny.StatelessSession, Uni<T>> work) {
        return datastore.session(work);
    }
}
