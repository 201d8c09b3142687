package io.esclusa.flow;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(schema = "esclusa", name = "flow_rule")
class FlowRuleRow extends Refusing {
    @Id
    String name;

    String application;

    @Column(name = "interface")
    String interfaceName;

    @Nullable
    String account;

    @Nullable
    String queue;

    boolean enabled;

    @Column(name = "dry_run")
    boolean dryRun;

    double qps;

    String effect;

    @Column(name = "timeout_ms")
    int timeoutMs;

    String scope;

    FlowRuleRow() {}

    FlowRuleRow(FlowRule rule) {
        name = rule.name();
        application = rule.target().application();
        interfaceName = rule.target().interfaceName();
        account = rule.target().account();
        queue = rule.target().queue();
        enabled = rule.enabled();
        dryRun = rule.dryRun();
        qps = rule.threshold().qps();
        effect = rule.threshold().effect().name();
        timeoutMs = rule.threshold().timeoutMs();
        scope = rule.threshold().scope().name();
        keep(rule.refusal());
    }

    FlowRule toRule() {
        return new FlowRule(
                name,
                new Target(application, interfaceName, account, queue),
                new Threshold(qps, Effect.valueOf(effect), timeoutMs, Scope.valueOf(scope)),
                enabled,
                dryRun,
                refusal());
    }
}
