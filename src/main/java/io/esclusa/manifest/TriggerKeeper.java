package io.esclusa.manifest;

import io.esclusa.queue.QueueName;
import io.esclusa.trigger.TriggerAttributes;
import io.esclusa.trigger.TriggerName;
import io.esclusa.trigger.Triggers;
import io.smallrye.mutiny.Uni;
import java.util.Map;
import java.util.Optional;

record TriggerKeeper(Triggers triggers) implements Keeper<TriggerAttributes> {

    @Override
    public Kind<TriggerAttributes> kind() {
        return Kind.TRIGGER;
    }

    @Override
    public Uni<?> read(Books books) {
        return books.eachAccount((owner, account) -> triggers.list(books.session(), account.id())
                .invoke(all -> all.forEach(
                        found -> books.stored().put(kind(), owner, found.name().value(), found.attributes()))));
    }

    @Override
    public Uni<?> put(Books books, Address address, TriggerAttributes attributes) {
        return triggers.put(books.session(), books.accountIdOf(address), new TriggerName(address.name()), attributes);
    }

    @Override
    public Uni<?> delete(Books books, Address address) {
        return triggers.delete(books.session(), books.accountIdOf(address), new TriggerName(address.name()));
    }

    /** A queue has one trigger, so two could not otherwise trade queues. */
    @Override
    public boolean makesWay(TriggerAttributes before, TriggerAttributes after) {
        return !before.queue().equals(after.queue());
    }

    @Override
    public Map<String, QueueName> queuesNeeded(TriggerAttributes attributes) {
        return Map.of("queue", attributes.queue());
    }

    @Override
    public Secret<TriggerAttributes> secret() {
        return new Secret<>(
                "url", trigger -> Optional.of(trigger.url().text()), TriggerKeeper::withUrl, Secret::maskPathAndQuery);
    }

    private static TriggerAttributes withUrl(TriggerAttributes trigger, String url) {
        return TriggerAttributes.of(
                trigger.queue().value(),
                url,
                trigger.ratePerSecond(),
                trigger.concurrency(),
                trigger.timeoutSeconds(),
                trigger.eventType(),
                trigger.contentType(),
                trigger.enabled());
    }
}
