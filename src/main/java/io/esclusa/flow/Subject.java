package io.esclusa.flow;

import io.esclusa.call.Call;
import io.esclusa.call.Caller;
import io.esclusa.error.ApiException;
import io.esclusa.error.Names;

/**
 * A request, as far as rules can tell requests apart. Outside the application {@code esclusa}, callers invent the
 * names, so whoever keeps something for each name must bound their number.
 *
 * @param queue the queue that it addresses, or empty
 * @param instance the instance of the caller's own service, or empty
 */
public record Subject(Caller caller, String application, String interfaceName, String queue, String instance) {
    private static final int MAX_INSTANCE_LENGTH = 128;

    static Subject of(Call call) {
        return new Subject(
                call.caller(), FlowApplication.ESCLUSA, call.operation().interfaceName(), call.resource(), "");
    }

    /** Refuses what cannot describe a request to a user's own service. */
    public static void check(String application, String interfaceName, String instance) {
        Names.checkApplication(application);
        if (application.equals(FlowApplication.ESCLUSA)) {
            throw ApiException.invalid(
                    "application must name a service of yours. The rules of esclusa apply by themselves.");
        }
        Interfaces.check("interface", interfaceName, Interfaces.MAX_NAME_LENGTH);
        if (!instance.isEmpty()) {
            Interfaces.check("instance", instance, MAX_INSTANCE_LENGTH);
        }
    }

    /** Whose meters it fills. All accounts share those of Esclusa itself, and never those of another application. */
    long meterOwner() {
        return application.equals(FlowApplication.ESCLUSA) ? 0 : caller.accountId();
    }
}
