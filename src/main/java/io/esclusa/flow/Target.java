package io.esclusa.flow;

import io.esclusa.error.ApiException;
import io.esclusa.error.Names;
import io.esclusa.queue.QueueName;
import org.jspecify.annotations.Nullable;

/**
 * The requests that a rule is for.
 *
 * @param interfaceName a name, or a pattern in which {@code *} stands for any run of characters
 * @param account only this account's
 * @param queue only those that address a queue of this name
 */
public record Target(
        String application,
        String interfaceName,
        @Nullable String account,
        @Nullable String queue) {

    public Target {
        Names.checkApplication(application);
        Interfaces.check("interface", interfaceName, Interfaces.MAX_PATTERN_LENGTH);
        if (queue != null) {
            queue = new QueueName(queue).value();
            if (!application.equals(FlowApplication.ESCLUSA)) {
                throw ApiException.invalid("queue narrows only rules of the application esclusa.");
            }
        }
    }

    /** For rules that are put, not for stored ones, which may name an interface that only newer instances have. */
    void checkInterfaceExists() {
        if (application.equals(FlowApplication.ESCLUSA)
                && Interfaces.ownMatching(interfaceName).isEmpty()) {
            throw ApiException.invalid("interface matches none of the application esclusa, which has these: "
                    + String.join(", ", Interfaces.OWN) + ".");
        }
    }

    String summary() {
        return application + " " + interfaceName + (account == null ? "" : ", account " + account)
                + (queue == null ? "" : ", queue " + queue);
    }
}
