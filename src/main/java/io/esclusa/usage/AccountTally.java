package io.esclusa.usage;

import io.esclusa.call.Call;
import io.esclusa.call.Caller;
import io.esclusa.call.Operation;
import io.esclusa.flow.FlowApplication;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/**
 * What one account did, in one second on one instance. Callers invent names, so each kind of name has a bound. The
 * bounds are the account's own, and so no account can push another's names out.
 */
final class AccountTally {
    /** Stands for the interfaces, or applications, beyond the bound. No application can have this name. */
    static final String OTHER = "(other)";

    private static final int MAX_RESOURCES = 2000;
    private static final int MAX_INTERFACES = 200;
    private static final int MAX_APPLICATIONS_BEYOND = 20;
    private static final int MAX_NAME_CODE_POINTS = 256;

    final Caller caller;
    final RefusalTally refusals = new RefusalTally();
    final Activity total = new Activity();
    private final Map<Operation, Activity> operations = new EnumMap<>(Operation.class);
    private final Map<String, Activity> queues = new HashMap<>();
    private final Map<String, Activity> topics = new HashMap<>();
    private final Map<Interface, Activity> interfaces = new HashMap<>();
    private final Activity unlisted = new Activity();

    private record Interface(String application, String name) {}

    AccountTally(Caller caller) {
        this.caller = caller;
    }

    static String shorten(String name) {
        return name.length() <= MAX_NAME_CODE_POINTS || name.codePointCount(0, name.length()) <= MAX_NAME_CODE_POINTS
                ? name
                : name.substring(0, name.offsetByCodePoints(0, MAX_NAME_CODE_POINTS - 1)) + "…";
    }

    Activity of(Operation operation) {
        return operations.computeIfAbsent(operation, key -> new Activity());
    }

    Activity ofResource(Call call) {
        Map<String, Activity> byName = call.operation().addressesTopic() ? topics : queues;
        Activity known = byName.get(call.resource());
        if (known != null) {
            return known;
        }
        return call.resource().isEmpty() || byName.size() >= MAX_RESOURCES
                ? unlisted
                : byName.computeIfAbsent(call.resource(), name -> new Activity());
    }

    Activity ofInterface(String application, String name) {
        Interface key = new Interface(application, shorten(name));
        if (interfaces.size() >= MAX_INTERFACES && !interfaces.containsKey(key)) {
            key = new Interface(application, OTHER);
        }
        if (interfaces.size() >= MAX_INTERFACES + MAX_APPLICATIONS_BEYOND && !interfaces.containsKey(key)) {
            key = new Interface(OTHER, OTHER);
        }
        return interfaces.computeIfAbsent(key, added -> new Activity());
    }

    /** In the form that {@code record_usage} takes. */
    void addTo(JsonArray accounts, JsonArray activity, JsonArray refused) {
        long id = caller.accountId();
        accounts.add(refusals.addTotalsTo(new JsonObject()
                .put("account_id", id)
                .put("calls", total.passed)
                .put("units", total.units)));
        refusals.addLinesTo(refused, id);
        operations.forEach((operation, line) ->
                activity.add(line.toJson(id, Kind.INTERFACE, FlowApplication.ESCLUSA, operation.interfaceName())));
        interfaces.forEach((key, line) -> activity.add(line.toJson(id, Kind.INTERFACE, key.application(), key.name())));
        queues.forEach((name, line) -> activity.add(line.toJson(id, Kind.QUEUE, "", name)));
        topics.forEach((name, line) -> activity.add(line.toJson(id, Kind.TOPIC, "", name)));
    }
}
