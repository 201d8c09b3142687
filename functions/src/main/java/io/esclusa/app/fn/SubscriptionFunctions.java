package io.esclusa.app.fn;

import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Required;
import io.esclusa.command.GetSubscriptionAttributes;
import io.esclusa.command.ListSubscriptions;
import io.esclusa.command.SetSubscriptionAttributes;
import io.esclusa.command.Subscribe;
import io.esclusa.command.Unsubscribe;
import io.esclusa.queue.QueueName;
import io.esclusa.topic.Subscription;
import io.esclusa.topic.SubscriptionAttributes;
import io.esclusa.topic.SubscriptionChanges;
import io.esclusa.topic.SubscriptionName;
import io.esclusa.topic.TopicName;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that manage subscriptions. */
@Singleton
public class SubscriptionFunctions {
    private final Calls calls;

    SubscriptionFunctions(Calls calls) {
        this.calls = calls;
    }

    /** As a queue's, but the notify strategy sets the number of attempts. */
    public record DlqPolicy(
            @Nullable Boolean enabled, @Nullable String deadLetterTargetQueue) {
        public SubscriptionChanges.DeadLetters policy() {
            return SubscriptionChanges.DeadLetters.of(enabled, deadLetterTargetQueue);
        }
    }

    public record Attributes(
            @Required String topic,
            @Required String subscription,
            @Nullable String endpoint,
            @Nullable String filterTag,
            @Nullable String notifyStrategy,
            @Nullable String notifyContentFormat,
            @Nullable DlqPolicy dlqPolicy) {

        SubscriptionChanges changes() {
            return SubscriptionChanges.parse(
                    endpoint,
                    filterTag,
                    notifyStrategy,
                    notifyContentFormat,
                    dlqPolicy == null ? null : dlqPolicy.policy());
        }
    }

    public record Named(@Required String topic, @Required String subscription) {}

    public record Listing(
            @Required String topic,
            @Nullable String prefix,
            @Nullable String marker,
            @Nullable Integer pageSize) {}

    /** Its two times are epoch milliseconds. */
    public record SubscriptionJson(
            String topic,
            String subscription,
            String endpoint,
            @Nullable String filterTag,
            String notifyStrategy,
            String notifyContentFormat,
            DlqPolicy dlqPolicy,
            long createTime,
            long lastModifyTime) {

        static SubscriptionJson of(Subscription subscription) {
            SubscriptionAttributes attributes = subscription.attributes();
            QueueName deadLetters = attributes.deadLetterQueue();
            return new SubscriptionJson(
                    subscription.topic().value(),
                    subscription.name().value(),
                    attributes.endpoint().text(),
                    attributes.filterTag().orNull(),
                    attributes.notifyStrategy().name(),
                    attributes.contentFormat().name(),
                    new DlqPolicy(deadLetters != null, deadLetters == null ? null : deadLetters.value()),
                    subscription.createdAtMillis(),
                    subscription.modifiedAtMillis());
        }
    }

    public record SubscriptionPage(
            List<SubscriptionJson> subscriptions, @Nullable String nextMarker) {}

    @Funq
    public Uni<SubscriptionJson> subscribe(Attributes request) {
        return calls.run(
                new Subscribe(
                        new TopicName(request.topic()),
                        new SubscriptionName(request.subscription()),
                        request.changes().complete()),
                made -> SubscriptionJson.of(made.value()));
    }

    @Funq
    public Uni<SubscriptionJson> updateSubscription(Attributes request) {
        return calls.run(
                new SetSubscriptionAttributes(
                        new TopicName(request.topic()),
                        new SubscriptionName(request.subscription()),
                        request.changes()),
                SubscriptionJson::of);
    }

    @Funq
    public Uni<SubscriptionJson> getSubscription(Named request) {
        return calls.run(
                new GetSubscriptionAttributes(
                        new TopicName(request.topic()), new SubscriptionName(request.subscription())),
                SubscriptionJson::of);
    }

    @Funq
    public Uni<SubscriptionPage> listSubscriptions(Listing request) {
        return calls.run(
                new ListSubscriptions(
                        new TopicName(request.topic()),
                        Paging.of(request.prefix(), request.marker(), request.pageSize())),
                page -> new SubscriptionPage(
                        page.entries().stream().map(SubscriptionJson::of).toList(), page.nextMarker()));
    }

    @Funq
    public Uni<Empty> unsubscribe(Named request) {
        return calls.run(
                new Unsubscribe(new TopicName(request.topic()), new SubscriptionName(request.subscription())),
                done -> new Empty());
    }
}
