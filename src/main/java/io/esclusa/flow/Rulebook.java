package io.esclusa.flow;

import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The rules that are switched on, as of one version, arranged for matching. */
final class Rulebook {
    static final Rulebook EMPTY = new Rulebook(0, List.of());

    private final long version;
    private final Map<String, List<Entry>> ownByInterface = new HashMap<>();
    private final Map<String, List<Entry>> othersByApplication = new HashMap<>();

    /** A rule, with the account and refusal that it takes from its application. An edit changes the id. */
    record Entry(long id, FlowRule rule, Predicate<String> interfaces) {

        boolean matches(Subject subject) {
            Target target = rule.target();
            return (target.account() == null
                            || target.account().equals(subject.caller().account()))
                    && (target.queue() == null || target.queue().equals(subject.queue()))
                    && interfaces.test(subject.interfaceName());
        }
    }

    private Rulebook(long version, List<Entry> entries) {
        this.version = version;
        for (Entry entry : entries) {
            Target target = entry.rule().target();
            if (target.application().equals(FlowApplication.ESCLUSA)) {
                Interfaces.ownMatching(target.interfaceName()).forEach(name -> file(ownByInterface, name, entry));
            } else {
                file(othersByApplication, target.application(), entry);
            }
        }
    }

    long version() {
        return version;
    }

    List<Entry> matching(Subject subject) {
        List<Entry> candidates = subject.application().equals(FlowApplication.ESCLUSA)
                ? ownByInterface.get(subject.interfaceName())
                : othersByApplication.get(subject.application());
        if (candidates == null) {
            return List.of();
        }
        List<Entry> matching = new ArrayList<>();
        for (Entry candidate : candidates) {
            if (candidate.matches(subject)) {
                matching.add(candidate);
            }
        }
        return matching;
    }

    /** The book that the database described when asked for news since this one. It is this one if there is none. */
    Rulebook updated(RowSet<Row> rows) {
        long latest = rows.size() == 0 ? 0 : rows.iterator().next().getLong("version");
        return latest == version
                ? this
                : new Rulebook(
                        latest,
                        rows.stream()
                                .filter(row -> row.getValue("id") != null)
                                .map(Rulebook::entryIn)
                                .toList());
    }

    private static void file(Map<String, List<Entry>> index, String key, Entry entry) {
        index.computeIfAbsent(key, absent -> new ArrayList<>()).add(entry);
    }

    private static Entry entryIn(Row row) {
        Target target = new Target(
                row.getString("application"),
                row.getString("interface"),
                row.getString("account"),
                row.getString("queue"));
        Threshold threshold = new Threshold(
                row.getDouble("qps"),
                Effect.valueOf(row.getString("effect")),
                row.getInteger("timeout_ms"),
                Scope.valueOf(row.getString("scope")));
        Refusal refusal = Refusal.stored(
                row.getInteger("refusal_status"), row.getString("refusal_content_type"), row.getString("refusal_body"));
        return new Entry(
                row.getLong("id"),
                new FlowRule(row.getString("name"), target, threshold, true, row.getBoolean("dry_run"), refusal),
                Interfaces.matcher(target.interfaceName()));
    }
}
