package io.esclusa.flow;

import io.esclusa.db.Datastore;
import io.esclusa.shelf.Register;
import io.esclusa.shelf.Shelf;
import java.util.Optional;

/** The operator's flow rules and applications. This instance obeys a change at once, and the others within a second. */
public record FlowRules(Register<FlowRule> rules, Register<FlowApplication> applications) {
    private static final Shelf.Kind<FlowRule, FlowRuleRow> RULES = new Shelf.Kind<>(
            "flow rule",
            FlowRuleRow.class,
            FlowRuleRow::new,
            FlowRuleRow::toRule,
            FlowRule::name,
            rule -> Optional.ofNullable(rule.target().account()),
            FlowRule::summary);
    private static final Shelf.Kind<FlowApplication, FlowApplicationRow> APPLICATIONS = new Shelf.Kind<>(
            "application",
            FlowApplicationRow.class,
            FlowApplicationRow::new,
            FlowApplicationRow::toApplication,
            FlowApplication::name,
            application -> Optional.ofNullable(application.account()),
            FlowApplication::summary);

    public FlowRules(Datastore datastore, FlowGate gate) {
        this(
                new Register<>(
                        datastore,
                        new Shelf<>(RULES, rule -> rule.target().checkInterfaceExists()),
                        gate::rulesChanged),
                new Register<>(datastore, new Shelf<>(APPLICATIONS), gate::rulesChanged));
    }
}
