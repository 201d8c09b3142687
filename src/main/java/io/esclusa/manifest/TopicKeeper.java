package io.esclusa.manifest;

import io.esclusa.topic.TopicAttributes;
import io.esclusa.topic.TopicName;
import io.esclusa.topic.Topics;
import io.smallrye.mutiny.Uni;

record TopicKeeper(Topics topics) implements Keeper<TopicAttributes> {

    @Override
    public Kind<TopicAttributes> kind() {
        return Kind.TOPIC;
    }

    @Override
    public Uni<?> read(Books books) {
        return books.eachAccount((owner, account) -> topics.list(books.session(), account.id())
                .invoke(all -> all.forEach(
                        topic -> books.stored().put(kind(), owner, topic.name().value(), topic.attributes()))));
    }

    @Override
    public Uni<?> put(Books books, Address address, TopicAttributes attributes) {
        return topics.put(books.session(), books.accountIdOf(address), new TopicName(address.name()), attributes);
    }

    @Override
    public Uni<?> delete(Books books, Address address) {
        return topics.delete(books.session(), books.accountIdOf(address), new TopicName(address.name()));
    }
}
