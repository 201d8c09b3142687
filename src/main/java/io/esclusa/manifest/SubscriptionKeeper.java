package io.esclusa.manifest;

import static java.util.Objects.requireNonNull;

import io.esclusa.queue.QueueName;
import io.esclusa.topic.Endpoint;
import io.esclusa.topic.SubscriptionAttributes;
import io.esclusa.topic.SubscriptionChanges;
import io.esclusa.topic.SubscriptionName;
import io.esclusa.topic.Subscriptions;
import io.esclusa.topic.TopicName;
import io.smallrye.mutiny.Uni;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record SubscriptionKeeper(Subscriptions subscriptions) implements Keeper<SubscriptionAttributes> {

    @Override
    public Kind<SubscriptionAttributes> kind() {
        return Kind.SUBSCRIPTION;
    }

    @Override
    public Uni<?> read(Books books) {
        return Books.each(
                books.stored().all(Kind.TOPIC).keySet(),
                topic -> subscriptions
                        .list(books.session(), books.accountIdOf(topic), new TopicName(topic.name()))
                        .invoke(all -> all.forEach(found ->
                                books.stored().put(kind(), topic, found.name().value(), found.attributes()))));
    }

    @Override
    public Uni<?> put(Books books, Address address, SubscriptionAttributes attributes) {
        SubscriptionName name = new SubscriptionName(address.name());
        return subscriptions.put(books.session(), books.accountIdOf(address), topicOf(address), name, attributes);
    }

    @Override
    public Uni<?> delete(Books books, Address address) {
        SubscriptionName name = new SubscriptionName(address.name());
        return subscriptions.delete(books.session(), books.accountIdOf(address), topicOf(address), name);
    }

    @Override
    public Map<String, QueueName> queuesNeeded(SubscriptionAttributes attributes) {
        Map<String, QueueName> needed = new LinkedHashMap<>();
        if (attributes.endpoint() instanceof Endpoint.ToQueue to) {
            needed.put("endpoint", to.queue());
        }
        Optional.ofNullable(attributes.deadLetterQueue())
                .ifPresent(queue -> needed.put("deadLetterTargetQueue", queue));
        return needed;
    }

    @Override
    public Uni<String> loss(
            Books books, Address address, SubscriptionAttributes before, @Nullable SubscriptionAttributes after) {
        return Keeper.lossIf(pushes(before) && (after == null || !pushes(after)), "what it has yet to push");
    }

    @Override
    public Secret<SubscriptionAttributes> secret() {
        return new Secret<>(
                "endpoint",
                attributes -> Optional.of(attributes.endpoint().text()),
                (attributes, endpoint) -> SubscriptionChanges.parse(endpoint, null, null, null, null)
                        .applyTo(attributes),
                Secret::maskPathAndQuery);
    }

    private static boolean pushes(SubscriptionAttributes attributes) {
        return attributes.endpoint() instanceof Endpoint.ToUrl;
    }

    private static TopicName topicOf(Address address) {
        return new TopicName(requireNonNull(address.section().owner()).name());
    }
}
