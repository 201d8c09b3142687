package io.esclusa.blackbox.faults;

import io.esclusa.blackbox.faults.History.Delivery;
import io.esclusa.blackbox.faults.Violation.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Judges the history of a queue that has been drained. Whatever a call of unknown outcome may have done is allowed. */
final class Checker {
    private static final Comparator<Delivery> IN_ORDER =
            Comparator.comparingLong(Delivery::leasedAt).thenComparingInt(Delivery::dequeueCount);

    private final List<Violation> violations = new ArrayList<>();

    private Checker() {}

    static List<Violation> check(History history, QuotaBound quota) {
        Checker checker = new Checker();
        Map<String, List<Delivery>> lives =
                history.deliveries.stream().sorted(IN_ORDER).collect(Collectors.groupingBy(Delivery::body));
        history.sends.forEach((body, outcome) -> {
            if (outcome == Outcome.ACKNOWLEDGED && !lives.containsKey(body)) {
                checker.report(Rule.LOST, "never delivered: " + body);
            }
        });
        lives.forEach((body, life) -> {
            checker.checkOrigin(history.sends.get(body), life);
            checker.checkSuccession(life);
            checker.checkEnd(life);
        });
        quota.excess(history.admissions).ifPresent(excess -> checker.report(Rule.OVER_QUOTA, excess));
        history.surprises.forEach(answer -> checker.report(Rule.UNEXPECTED_ANSWER, answer));
        return checker.violations;
    }

    private void checkOrigin(@Nullable Outcome send, List<Delivery> life) {
        if (send == null) {
            report(Rule.NEVER_SENT, life);
        } else if (send == Outcome.REFUSED) {
            report(Rule.STORED_THOUGH_REFUSED, life);
        }
    }

    private void checkSuccession(List<Delivery> life) {
        for (int i = 1; i < life.size(); i++) {
            Delivery earlier = life.get(i - 1);
            if (earlier.deletion() == Outcome.ACKNOWLEDGED) {
                report(Rule.BACK_AFTER_DELETE, life);
            } else if (life.get(i).leasedAt() < earlier.leasedUntil()) {
                report(Rule.LEASES_OVERLAP, life);
            }
        }
    }

    /** The queue is empty, and only a delete of the last delivery explains that. */
    private void checkEnd(List<Delivery> life) {
        if (life.get(life.size() - 1).deletion() == Outcome.REFUSED) {
            report(Rule.LOST, "gone without a delete: " + life);
        }
    }

    private void report(Rule rule, Object evidence) {
        violations.add(new Violation(rule, evidence.toString()));
    }
}
