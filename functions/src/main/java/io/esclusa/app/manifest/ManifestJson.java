package io.esclusa.app.manifest;

import io.esclusa.app.admin.AlertRuleJson;
import io.esclusa.app.admin.FlowApplicationsResource.FlowApplicationJson;
import io.esclusa.app.admin.FlowRuleJson;
import io.esclusa.app.admin.QuotaResource.QuotaRequest;
import io.esclusa.app.admin.TriggersResource.TriggerRequest;
import io.esclusa.app.fn.DlqPolicyJson;
import io.esclusa.app.fn.QueueFields;
import io.esclusa.app.fn.SubscriptionFunctions.DlqPolicy;
import io.esclusa.app.http.Required;
import io.esclusa.manifest.Secret;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.queue.QueueName;
import io.esclusa.topic.SubscriptionAttributes;
import io.esclusa.topic.SubscriptionChanges;
import io.esclusa.topic.TopicAttributes;
import io.esclusa.topic.TopicChanges;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A manifest. Each thing stands under its name, with the fields that its own call takes. */
@RegisterForReflection(registerFullHierarchy = true)
public record ManifestJson(
        @Nullable Map<String, AccountEntry> accounts,
        @Nullable Map<String, FlowApplicationJson> applications,
        @Nullable Map<String, FlowRuleJson> flowRules,
        @Nullable Map<String, AlertRuleJson> alertRules) {

    public record AccountEntry(
            @Nullable QuotaRequest quota,
            @Nullable Map<String, KeyEntry> keys,
            @Nullable Map<String, QueueEntry> queues,
            @Nullable Map<String, TopicEntry> topics,
            @Nullable Map<String, TriggerRequest> triggers) {}

    @Schema(requiredProperties = "accessKeySecret")
    public record KeyEntry(@Required String accessKeySecret) {
        @Override
        public String toString() {
            return Secret.HIDDEN;
        }
    }

    public record QueueEntry(
            @Nullable Integer delaySeconds,
            @Nullable Integer maximumMessageSize,
            @Nullable Integer messageRetentionPeriod,
            @Nullable Integer visibilityTimeout,
            @Nullable Integer pollingWaitSeconds,
            @Nullable Boolean loggingEnabled,
            @Nullable DlqPolicyJson dlqPolicy,
            @Nullable String queueType)
            implements QueueFields {

        static QueueEntry of(QueueAttributes queue) {
            QueueName target = queue.deadLetters().target();
            return new QueueEntry(
                    queue.delaySeconds(),
                    queue.maximumMessageSize(),
                    queue.messageRetentionPeriod(),
                    queue.visibilityTimeout(),
                    queue.pollingWaitSeconds(),
                    queue.loggingEnabled(),
                    target == null
                            ? null
                            : new DlqPolicyJson(
                                    null, target.value(), queue.deadLetters().maxReceiveCount()),
                    null);
        }

        QueueAttributes attributes() {
            return changes().applyTo(QueueAttributes.DEFAULTS);
        }
    }

    public record TopicEntry(
            @Nullable Integer maximumMessageSize,
            @Nullable Boolean loggingEnabled,
            @Nullable Map<String, SubscriptionEntry> subscriptions) {

        static TopicEntry of(TopicAttributes topic) {
            return new TopicEntry(topic.maximumMessageSize(), topic.loggingEnabled(), null);
        }

        TopicAttributes attributes() {
            return new TopicChanges(maximumMessageSize, loggingEnabled).applyTo(TopicAttributes.DEFAULTS);
        }
    }

    @Schema(requiredProperties = "endpoint")
    public record SubscriptionEntry(
            @Required String endpoint,
            @Nullable String filterTag,
            @Nullable String notifyStrategy,
            @Nullable String notifyContentFormat,
            @Nullable DlqPolicy dlqPolicy) {

        static SubscriptionEntry of(SubscriptionAttributes subscription) {
            QueueName deadLetters = subscription.deadLetterQueue();
            return new SubscriptionEntry(
                    subscription.endpoint().text(),
                    subscription.filterTag().orNull(),
                    subscription.notifyStrategy().name(),
                    subscription.contentFormat().name(),
                    deadLetters == null ? null : new DlqPolicy(null, deadLetters.value()));
        }

        SubscriptionAttributes attributes() {
            SubscriptionChanges.DeadLetters deadLetters = dlqPolicy == null ? null : dlqPolicy.policy();
            return SubscriptionChanges.parse(endpoint, filterTag, notifyStrategy, notifyContentFormat, deadLetters)
                    .complete();
        }
    }
}
