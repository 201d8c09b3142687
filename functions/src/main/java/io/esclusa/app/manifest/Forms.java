package io.esclusa.app.manifest;

import io.esclusa.account.NewKey;
import io.esclusa.alert.AlertRule;
import io.esclusa.app.admin.AlertRuleJson;
import io.esclusa.app.admin.FlowApplicationsResource.FlowApplicationJson;
import io.esclusa.app.admin.FlowRuleJson;
import io.esclusa.app.admin.QuotaResource.QuotaRequest;
import io.esclusa.app.admin.TriggersResource.TriggerRequest;
import io.esclusa.app.manifest.ManifestJson.AccountEntry;
import io.esclusa.app.manifest.ManifestJson.KeyEntry;
import io.esclusa.app.manifest.ManifestJson.QueueEntry;
import io.esclusa.app.manifest.ManifestJson.SubscriptionEntry;
import io.esclusa.app.manifest.ManifestJson.TopicEntry;
import io.esclusa.manifest.Kind;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.topic.TopicAttributes;
import io.esclusa.trigger.TriggerAttributes;
import java.util.List;
import java.util.stream.Stream;

/** The shape of a manifest, for reading and writing alike. */
final class Forms {
    private static final Form<?, ?> QUOTA = Form.of(
            Kind.QUOTA,
            "quota",
            QuotaRequest.class,
            (name, json) -> json.change(),
            quota -> new QuotaRequest(
                    quota.tps(), quota.elasticCeiling(), quota.selfServiceMaxTps(), quota.maxStoredBytes()));

    private static final Form<?, ?> KEYS = Form.of(
            Kind.KEY,
            "keys",
            KeyEntry.class,
            (id, json) -> new NewKey(id, json.accessKeySecret()),
            key -> new KeyEntry(key.accessKeySecret()));

    private static final Form<?, ?> QUEUES = Form.of(
                    Kind.QUEUE, "queues", QueueEntry.class, (name, json) -> json.attributes(), QueueEntry::of)
            .withDefaults(QueueAttributes.DEFAULTS);

    private static final Form<?, ?> SUBSCRIPTIONS = Form.of(
            Kind.SUBSCRIPTION,
            "subscriptions",
            SubscriptionEntry.class,
            (name, json) -> json.attributes(),
            SubscriptionEntry::of);

    private static final Form<?, ?> TOPICS = Form.of(
                    Kind.TOPIC, "topics", TopicEntry.class, (name, json) -> json.attributes(), TopicEntry::of)
            .withDefaults(TopicAttributes.DEFAULTS)
            .owning(List.of(SUBSCRIPTIONS));

    private static final Form<?, ?> TRIGGERS =
            Form.of(Kind.TRIGGER, "triggers", TriggerRequest.class, (name, json) -> json.attributes(), Forms::trigger);

    static final Form<?, ?> ACCOUNTS = Form.of(
                    Kind.ACCOUNT,
                    "accounts",
                    AccountEntry.class,
                    (name, json) -> name,
                    name -> new AccountEntry(null, null, null, null, null))
            .owning(List.of(QUOTA, KEYS, QUEUES, TOPICS, TRIGGERS));

    static final List<Form<?, ?>> TOP = List.of(
            ACCOUNTS,
            Form.of(
                    Kind.APPLICATION,
                    "applications",
                    FlowApplicationJson.class,
                    (name, json) -> json.toApplication(name),
                    FlowApplicationJson::of),
            Form.of(
                    Kind.FLOW_RULE,
                    "flowRules",
                    FlowRuleJson.class,
                    (name, json) -> json.toRule(name),
                    FlowRuleJson::of),
            Form.of(
                    Kind.ALERT_RULE,
                    "alertRules",
                    AlertRuleJson.class,
                    (name, json) -> json.toRule(name),
                    Forms::alertRule));

    private Forms() {}

    static Form<?, ?> of(Kind<?> kind) {
        return within(TOP).filter(form -> form.kind().equals(kind)).findFirst().orElseThrow();
    }

    private static Stream<Form<?, ?>> within(List<Form<?, ?>> forms) {
        return Stream.concat(forms.stream(), forms.stream().flatMap(form -> within(form.parts())));
    }

    private static TriggerRequest trigger(TriggerAttributes trigger) {
        return new TriggerRequest(
                trigger.queue().value(),
                trigger.url().text(),
                trigger.ratePerSecond(),
                trigger.concurrency(),
                trigger.timeoutSeconds(),
                trigger.eventType(),
                trigger.contentType(),
                trigger.enabled());
    }

    private static AlertRuleJson alertRule(AlertRule rule) {
        return new AlertRuleJson(
                null,
                rule.metric(),
                rule.account(),
                rule.queue(),
                rule.topic(),
                rule.threshold(),
                rule.forSeconds(),
                rule.webhook(),
                rule.enabled());
    }
}
