package io.esclusa.command;

import io.esclusa.topic.TopicName;

/** A command that addresses one topic. */
interface TopicCommand<R> extends Command<R> {
    TopicName topic();

    @Override
    default String resource() {
        return topic().value();
    }
}
