package io.esclusa.manifest;

import io.esclusa.db.Statement;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.Queues;
import io.smallrye.mutiny.Uni;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record QueueKeeper(Queues queues) implements Keeper<QueueAttributes> {
    private static final Statement COUNT = Statement.named("count-messages-at-stake");
    /** Each part holds a message or more, so a count that stops here is at least this. */
    private static final int MAX_PARTS_COUNTED = 5000;

    @Override
    public Kind<QueueAttributes> kind() {
        return Kind.QUEUE;
    }

    @Override
    public Uni<?> read(Books books) {
        return books.eachAccount((owner, account) -> Queues.list(books.session(), account.id())
                .invoke(all -> all.forEach(
                        queue -> books.stored().put(kind(), owner, queue.name().value(), queue.attributes()))));
    }

    @Override
    public Uni<?> put(Books books, Address address, QueueAttributes attributes) {
        return queues.put(books.session(), books.accountIdOf(address), new QueueName(address.name()), attributes);
    }

    @Override
    public Uni<?> delete(Books books, Address address) {
        return Queues.delete(books.session(), books.accountIdOf(address), new QueueName(address.name()));
    }

    @Override
    public Map<String, QueueName> queuesNeeded(QueueAttributes attributes) {
        QueueName target = attributes.deadLetters().target();
        return target == null ? Map.of() : Map.of("deadLetterTargetQueue", target);
    }

    @Override
    public Uni<String> loss(Books books, Address address, QueueAttributes before, @Nullable QueueAttributes after) {
        if (after != null) {
            int seconds = after.messageRetentionPeriod();
            return Keeper.lossIf(seconds < before.messageRetentionPeriod(), "messages older than " + seconds + " s");
        }
        return books.session()
                .createNativeQuery(COUNT.sql(), Long.class)
                .setParameter(1, books.accountIdOf(address))
                .setParameter(2, address.name())
                .setParameter(3, MAX_PARTS_COUNTED)
                .getSingleResult()
                .map(QueueKeeper::inWords);
    }

    private static String inWords(long messages) {
        if (messages <= 1) {
            return messages == 0 ? "" : "1 message";
        }
        return (messages >= MAX_PARTS_COUNTED ? "at least " : "") + messages + " messages";
    }
}
