package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.vertx.core.Future;

/**
 * A request, decoded and well-formed, whichever interface it came through. Constructors refuse what is wrong on its
 * face, so that such a request reaches no policy and costs nothing.
 *
 * @param <R> the result
 */
public interface Command<R> {

    Operation operation();

    /** The name of the queue that it addresses, or empty. */
    default String resource() {
        return "";
    }

    /** Its price in quota units. */
    default int cost() {
        return 1;
    }

    /** The size of the messages that it carries. */
    default int bytes() {
        return 0;
    }

    /** Whether the gates judge it. They leave alone a command that is itself a question about admission. */
    default boolean passesGates() {
        return true;
    }

    /** Does the work, once the call has been admitted. */
    Future<R> run(Call call, Services services);
}
