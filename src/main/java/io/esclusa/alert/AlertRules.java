package io.esclusa.alert;

import io.esclusa.error.ApiException;
import io.esclusa.outbound.AddressGuard;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.shelf.Shelf;
import java.util.Optional;

/** Keeps the alert rules. An alert that is firing goes on firing under an edited rule, if it is over that threshold too. */
final class AlertRules {
    private AlertRules() {}

    static Shelf<AlertRule> shelf(AddressGuard guard, SealedUrls urls) {
        Shelf.Kind<AlertRule, AlertRuleRow> kind = new Shelf.Kind<>(
                "alert rule",
                AlertRuleRow.class,
                rule -> new AlertRuleRow(rule, urls),
                row -> row.toRule(urls),
                AlertRule::name,
                rule -> Optional.ofNullable(rule.account()),
                AlertRule::summary);
        return new Shelf<>(kind, rule -> {
            if (rule.target().filter(guard::refuses).isPresent()) {
                throw ApiException.invalid(AddressGuard.refusal("webhook"));
            }
        });
    }
}
