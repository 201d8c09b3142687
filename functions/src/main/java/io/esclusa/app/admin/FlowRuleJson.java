package io.esclusa.app.admin;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.esclusa.app.http.Required;
import io.esclusa.flow.Effect;
import io.esclusa.flow.FlowApplication;
import io.esclusa.flow.FlowRule;
import io.esclusa.flow.Scope;
import io.esclusa.flow.Target;
import io.esclusa.flow.Threshold;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A rule, the same in a request and in an answer, so that what was read can be edited and put back. */
@Schema(requiredProperties = {"interface", "qps", "effect"})
public record FlowRuleJson(
        @Schema(description = "Ignored in a request, whose path names the rule") @Nullable
        String name,

        @Schema(defaultValue = FlowApplication.ESCLUSA) @Nullable
        String application,

        @Schema(description = "A name, or a pattern in which * stands for any run of characters")
        @JsonProperty("interface")
        @Required
        String interfaceName,

        @Nullable String account,
        @Nullable String queue,
        @Schema(defaultValue = "true") @Nullable Boolean enabled,

        @Schema(description = "Count what would be refused, but refuse and delay nothing", defaultValue = "false")
        @Nullable
        Boolean dryRun,

        @Schema(description = "Requests per second. 0 refuses everything.", minimum = "0") @Required
        Double qps,

        @Required Effect effect,

        @Schema(description = "The longest wait in line", minimum = "0", maximum = "30000", defaultValue = "500")
        @Nullable
        Integer timeoutMs,

        @Schema(defaultValue = "INSTANCE") @Nullable Scope scope,
        @Nullable RefusalJson refusal) {

    public static FlowRuleJson of(FlowRule rule) {
        Target target = rule.target();
        Threshold threshold = rule.threshold();
        return new FlowRuleJson(
                rule.name(),
                target.application(),
                target.interfaceName(),
                target.account(),
                target.queue(),
                rule.enabled(),
                rule.dryRun(),
                threshold.qps(),
                threshold.effect(),
                threshold.timeoutMs(),
                threshold.scope(),
                RefusalJson.of(rule.refusal()));
    }

    public FlowRule toRule(String ruleName) {
        return new FlowRule(
                ruleName,
                new Target(requireNonNullElse(application, FlowApplication.ESCLUSA), interfaceName, account, queue),
                new Threshold(
                        qps,
                        effect,
                        requireNonNullElse(timeoutMs, Threshold.DEFAULT_TIMEOUT_MS),
                        requireNonNullElse(scope, Scope.INSTANCE)),
                requireNonNullElse(enabled, true),
                requireNonNullElse(dryRun, false),
                RefusalJson.toRefusal(refusal));
    }
}
