package io.esclusa.command;

import io.esclusa.queue.QueueName;

/** A command that addresses one queue. */
interface QueueCommand<R> extends Command<R> {

    QueueName queue();

    @Override
    default String resource() {
        return queue().value();
    }
}
