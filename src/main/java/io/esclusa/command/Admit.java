package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.flow.Subject;
import io.vertx.core.Future;

/**
 * Asks whether a request to the caller's own service may go on, and waits in line for it if a rule says so.
 *
 * @param instance the instance of that service, or empty
 */
public record Admit(String application, String interfaceName, String instance) implements Command<Void> {

    public Admit {
        Subject.check(application, interfaceName, instance);
    }

    @Override
    public Operation operation() {
        return Operation.ADMIT;
    }

    @Override
    public int cost() {
        return 0;
    }

    @Override
    public boolean passesGates() {
        return false;
    }

    @Override
    public Future<Void> run(Call call, Services services) {
        return services.flow().admit(call, new Subject(call.caller(), application, interfaceName, "", instance));
    }
}
