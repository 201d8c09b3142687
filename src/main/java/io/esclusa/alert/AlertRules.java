package io.esclusa.alert;

import io.esclusa.changes.Actor;
import io.esclusa.error.ApiException;
import io.esclusa.outbound.AddressGuard;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.shelf.Shelf;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import org.hibernate.reactive.mutiny.Mutiny;

/** Keeps the alert rules. Each method works in the caller's session, so that one transaction can change many things. */
public final class AlertRules {
    private final Shelf<AlertRule> shelf;
    private final AddressGuard guard;

    AlertRules(AddressGuard guard, SealedUrls urls) {
        this.guard = guard;
        shelf = new Shelf<>(new Shelf.Kind<>(
                "alert rule",
                AlertRuleRow.class,
                rule -> new AlertRuleRow(rule, urls),
                row -> row.toRule(urls),
                AlertRule::name,
                rule -> Optional.ofNullable(rule.account()),
                AlertRule::summary));
    }

    /** Creates or replaces it. An alert that is firing goes on firing if it is over the new threshold too. */
    public Uni<AlertRule> put(Mutiny.StatelessSession session, Actor actor, AlertRule rule) {
        return rule.target().filter(guard::refuses).isPresent()
                ? Uni.createFrom().failure(ApiException.invalid(AddressGuard.refusal("webhook")))
                : shelf.put(session, actor, rule);
    }

    /** It is no error if there is none. Its alerts clear. */
    public Uni<Void> delete(Mutiny.StatelessSession session, Actor actor, String name) {
        return shelf.delete(session, actor, name);
    }

    public Uni<AlertRule> get(Mutiny.StatelessSession session, String name) {
        return shelf.get(session, name);
    }

    /** The largest page holds them all. */
    public Uni<Page<AlertRule>> list(Mutiny.StatelessSession session, PageRequest page) {
        return shelf.list(session, page);
    }
}
