package io.esclusa.rig;

import io.esclusa.call.Caller;
import io.esclusa.call.Hangup;
import io.esclusa.command.Command;
import io.esclusa.command.CreateQueue;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;

/** An account's calls to one instance, through the whole pipeline. */
public record Client(Instance instance, Caller caller) {

    /** The same account and key, on another instance. */
    public Client on(Instance other) {
        return new Client(other, caller);
    }

    public <R> Future<R> start(Command<R> command) {
        return start(command, newHangup());
    }

    public <R> Future<R> start(Command<R> command, Hangup hangup) {
        return instance.engine().pipeline().submit(caller, hangup, command);
    }

    public <R> R call(Command<R> command) {
        return Futures.await(start(command));
    }

    public Hangup newHangup() {
        return new Hangup(instance.engine().loop());
    }

    public TestQueue queue(String name) {
        return queue(name, Attributes.defaults());
    }

    public TestQueue queue(String name, Attributes attributes) {
        call(new CreateQueue(new QueueName(name), attributes.changes()));
        return new TestQueue(this, new QueueName(name));
    }
}
