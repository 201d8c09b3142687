package io.esclusa.topic;

import io.esclusa.db.Owned;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.outbound.AddressGuard;
import io.esclusa.queue.QueueLookup;
import io.esclusa.queue.QueueName;
import io.smallrye.mutiny.Uni;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** What a subscription must meet that cannot be told from the request alone. */
record SubscriptionRules(TopicSettings settings, AddressGuard guard) {

    Uni<Void> checkRoom(Mutiny.StatelessSession session, TopicRow topic) {
        return Owned.count(session, SubscriptionRow.class, "topicId", topic.id)
                .invoke(count -> checkBelow(count, settings.maxSubscriptions(), "A topic"))
                .chain(() -> session.createSelectionQuery("""
                                select count(*) from SubscriptionRow s, TopicRow t
                                where s.topicId = t.id and t.accountId = :account""", Long.class)
                        .setParameter("account", topic.accountId)
                        .getSingleResult())
                .invoke(count -> checkBelow(count, settings.maxSubscriptionsPerAccount(), "An account"))
                .replaceWithVoid();
    }

    /** Checks the endpoint and the dead-letter queue, unless they stay as they were {@code before}. */
    Uni<Void> checkReferences(
            Mutiny.StatelessSession session,
            TopicRow topic,
            @Nullable SubscriptionAttributes before,
            SubscriptionAttributes after) {
        Uni<Void> checks = Uni.createFrom().voidItem();
        if (before == null || !before.endpoint().equals(after.endpoint())) {
            checks = checks.call(() -> checkEndpoint(session, topic, after.endpoint()));
        }
        QueueName deadLetters = after.deadLetterQueue();
        if (deadLetters != null && (before == null || !deadLetters.equals(before.deadLetterQueue()))) {
            checks = checks.call(() -> QueueLookup.requireDeadLetterQueue(session, topic.accountId, deadLetters));
        }
        return checks;
    }

    private Uni<?> checkEndpoint(Mutiny.StatelessSession session, TopicRow topic, Endpoint endpoint) {
        if (endpoint instanceof Endpoint.ToQueue to) {
            String subject = "The Endpoint's queue " + to.queue().value();
            return QueueLookup.require(
                            session,
                            topic.accountId,
                            to.queue(),
                            () -> Endpoint.invalid(subject + " does not exist in this account."))
                    .invoke(queue -> {
                        if (queue.attributes().maximumMessageSize() < topic.maximumMessageSize) {
                            throw Endpoint.invalid(subject + " has a smaller MaximumMessageSize than the topic.");
                        }
                    });
        }
        if (guard.refuses(((Endpoint.ToUrl) endpoint).url())) {
            throw Endpoint.invalid(AddressGuard.refusal("The Endpoint's host"));
        }
        return Uni.createFrom().voidItem();
    }

    private static void checkBelow(long count, int limit, String owner) {
        if (count >= limit) {
            throw new ApiException(
                    ErrorCode.SUBSCRIPTION_NUM_EXCEEDED_LIMIT, owner + " has at most " + limit + " subscriptions.");
        }
    }
}
