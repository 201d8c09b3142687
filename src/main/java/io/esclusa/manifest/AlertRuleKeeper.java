package io.esclusa.manifest;

import io.esclusa.alert.AlertRule;
import io.esclusa.alert.AlertRules;
import io.esclusa.changes.Actor;
import io.esclusa.page.PageRequest;
import io.smallrye.mutiny.Uni;
import java.util.Optional;

record AlertRuleKeeper(AlertRules rules) implements Keeper<AlertRule> {

    @Override
    public Kind<AlertRule> kind() {
        return Kind.ALERT_RULE;
    }

    @Override
    public Uni<?> read(Books books) {
        return rules.list(books.session(), PageRequest.of(null, null, null))
                .invoke(all -> all.entries().forEach(rule -> books.stored().put(kind(), null, rule.name(), rule)));
    }

    @Override
    public Uni<?> put(Books books, Address address, AlertRule rule) {
        return rules.put(books.session(), Actor.OPERATOR, rule);
    }

    @Override
    public Uni<?> delete(Books books, Address address) {
        return rules.delete(books.session(), Actor.OPERATOR, address.name());
    }

    @Override
    public Secret<AlertRule> secret() {
        return new Secret<>(
                "webhook",
                rule -> Optional.ofNullable(rule.webhook()),
                AlertRuleKeeper::withWebhook,
                Secret::maskPathAndQuery);
    }

    private static AlertRule withWebhook(AlertRule rule, String webhook) {
        return new AlertRule(
                rule.name(),
                rule.metric(),
                rule.account(),
                rule.queue(),
                rule.topic(),
                rule.threshold(),
                rule.forSeconds(),
                webhook,
                rule.enabled());
    }
}
