package io.esclusa.app.admin;

import io.esclusa.alert.AlertRule;
import io.esclusa.alert.Metric;
import io.esclusa.app.http.Required;
import io.esclusa.error.ApiException;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An alert rule as the operator states it, with what may be left out. A name, if given, must be the rule's own. */
@Schema(requiredProperties = {"metric", "threshold"})
public record AlertRuleJson(
        @Nullable String name,
        @Required Metric metric,
        @Nullable String account,
        @Nullable String queue,
        @Nullable String topic,
        @Required Double threshold,
        @Nullable Integer forSeconds,
        @Nullable String webhook,
        @Nullable Boolean enabled) {

    public AlertRule toRule(String ruleName) {
        if (name != null && !name.equals(ruleName)) {
            throw ApiException.invalid("name differs from the name in the path. A rule cannot be renamed.");
        }
        return new AlertRule(
                ruleName,
                metric,
                account,
                queue,
                topic,
                threshold,
                Objects.requireNonNullElse(forSeconds, 0),
                webhook,
                Objects.requireNonNullElse(enabled, true));
    }
}
