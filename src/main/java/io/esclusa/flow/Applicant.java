package io.esclusa.flow;

import io.esclusa.call.Call;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A request that matched rules, from its arrival to its verdict. */
final class Applicant {
    private final Call call;
    private final Subject subject;
    private final Promise<Void> verdict = Promise.promise();
    private final Set<Long> chargedRuleIds = new HashSet<>();
    private final Map<Line, Claim> places = new LinkedHashMap<>();
    private List<Rulebook.Entry> rules = List.of();
    private boolean booking;
    private boolean forfeited;

    Applicant(Call call, Subject subject) {
        this.call = call;
        this.subject = subject;
    }

    Call call() {
        return call;
    }

    Subject subject() {
        return subject;
    }

    Promise<Void> verdict() {
        return verdict;
    }

    boolean isDecided() {
        return verdict.future().isComplete();
    }

    List<Rulebook.Entry> rules() {
        return rules;
    }

    /** Leaves the lines of rules that no longer apply, and returns the enforced rules that it has yet to pass. */
    List<Rulebook.Entry> submitTo(List<Rulebook.Entry> matching) {
        rules = matching;
        for (Claim place : List.copyOf(places.values())) {
            if (matching.stream()
                    .noneMatch(entry -> entry.id() == place.meter().key().ruleId())) {
                forfeit(place.meter().line());
            }
        }
        forfeited = false;
        List<Rulebook.Entry> owed = new ArrayList<>(matching.size());
        for (Rulebook.Entry entry : matching) {
            if (!entry.rule().dryRun() && chargedRuleIds.add(entry.id())) {
                owed.add(entry);
            }
        }
        return owed;
    }

    void join(Claim claim) {
        if (!isDecided()) {
            places.put(claim.meter().line(), claim);
            claim.meter().line().join(this);
        }
    }

    void served(Line line) {
        places.remove(line);
    }

    /** Leaves the line without having passed its rule. */
    void forfeit(Line line) {
        forfeited = true;
        line.leave(this);
        Claim place = places.remove(line);
        if (place != null) {
            chargedRuleIds.remove(place.meter().key().ruleId());
        }
    }

    void leaveLines() {
        places.keySet().forEach(line -> line.leave(this));
        places.clear();
    }

    /** A rule in whose line it stands. */
    FlowRule awaited() {
        return places.values().iterator().next().rule();
    }

    /** Whether it has left a line unserved since it was last submitted to the rules. */
    boolean hasForfeited() {
        return forfeited;
    }

    boolean isInLine() {
        return !places.isEmpty();
    }

    /** Whether the database is being asked for its shared meters. */
    boolean isBooking() {
        return booking;
    }

    void setBooking(boolean booking) {
        this.booking = booking;
    }
}
