package io.esclusa.flow;

import io.esclusa.call.Call;
import io.esclusa.call.Gate;
import io.esclusa.call.Hangup;
import io.esclusa.db.Datastore;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import java.util.List;

/** Applies the flow rules, to this service's own calls and to requests that users' services ask about. */
public final class FlowGate implements Gate {
    private final Loop loop;
    private final RuleCache rules;
    private final Meters meters;
    private final Lobby lobby;
    private final Verdicts verdicts = new Verdicts();

    public FlowGate(Loop loop, Datastore datastore, FlowSettings settings) {
        this.loop = loop;
        rules = new RuleCache(loop, datastore, this::reviewAll);
        meters = new Meters(loop, new SharedMeters(loop, datastore, settings.maxCallerInstances()), new LineUsher());
        lobby = new Lobby(loop, settings.maxWaiting(), () -> rules.isFresh(loop.millis()));
    }

    @Override
    public Future<Void> admit(Call call) {
        return admit(call, Subject.of(call));
    }

    /** Succeeds after any wait in line, or fails with {@link RuleRefused}. */
    public Future<Void> admit(Call call, Subject subject) {
        return rules.isFresh(call.arrivedMillis())
                ? decide(call, subject)
                : rules.renewed().compose(book -> decide(call, subject));
    }

    /** Any thread may call this. */
    public void recordTo(FlowRecorder recorder) {
        loop.execute(() -> verdicts.add(recorder));
    }

    /** How many requests are in a line. */
    public int waiting() {
        return lobby.size();
    }

    /** Refuses those in line, so that they can retry on another instance, and lets nobody wait from now on. */
    public void drain() {
        lobby.close();
        lobby.everyone().forEach(this::proceed);
    }

    public void rulesChanged() {
        loop.execute(() -> {
            rules.invalidate();
            if (lobby.size() > 0) {
                rules.renewed();
            }
        });
    }

    private Future<Void> decide(Call call, Subject subject) {
        List<Rulebook.Entry> matching = rules.book().matching(subject);
        if (matching.isEmpty()) {
            verdicts.passed(subject, matching);
            return OPEN;
        }
        if (call.hangup().happened()) {
            return Future.failedFuture(Hangup.failure());
        }
        Applicant applicant = new Applicant(call, subject);
        apply(applicant, matching);
        if (!applicant.isDecided()) {
            call.hangup().listen(() -> refuse(applicant, Hangup.failure()));
            lobby.watch();
        }
        return applicant.verdict().future();
    }

    private void apply(Applicant applicant, List<Rulebook.Entry> matching) {
        List<Rulebook.Entry> owed = applicant.submitTo(matching);
        boolean mayWait =
                owed.stream().anyMatch(entry -> entry.rule().threshold().isLine());
        Rulebook chargedUnder = rules.book();
        applicant.setBooking(true);
        meters.charge(applicant, owed, mayWait ? lobby.patienceMillis(applicant) : 0)
                .onComplete(charged -> {
                    applicant.setBooking(false);
                    if (charged.failed()) {
                        refuse(applicant, charged.cause());
                    } else if (applicant.hasForfeited() || (applicant.isInLine() && rules.book() != chargedUnder)) {
                        review(applicant);
                    } else {
                        proceed(applicant);
                    }
                });
    }

    private void reviewAll() {
        lobby.everyone().forEach(this::review);
    }

    /** It keeps its place under the rules that have not changed, and arrives anew at the others. */
    private void review(Applicant applicant) {
        if (!applicant.isDecided() && !applicant.isBooking()) {
            apply(applicant, rules.book().matching(applicant.subject()));
        }
    }

    private void proceed(Applicant applicant) {
        if (applicant.isDecided() || applicant.isBooking()) {
            return;
        }
        if (!applicant.isInLine()) {
            pass(applicant);
        } else if (lobby.isClosed()) {
            refuse(applicant, new RuleRefused(applicant.awaited(), 0));
        }
    }

    private void pass(Applicant applicant) {
        Subject subject = applicant.subject();
        lobby.leave(applicant);
        for (Rulebook.Entry entry : applicant.rules()) {
            if (entry.rule().dryRun()) {
                meters.rehearse(entry, subject).onFailure(failure -> verdicts.failed(subject, failure));
            }
        }
        verdicts.passed(subject, applicant.rules());
        applicant.call().work().waitedUntil(loop.millis());
        applicant.verdict().complete();
    }

    private void refuse(Applicant applicant, Throwable failure) {
        if (!applicant.isDecided()) {
            applicant.leaveLines();
            lobby.leave(applicant);
            verdicts.failed(applicant.subject(), failure);
            applicant.verdict().fail(failure);
        }
    }

    private final class LineUsher implements Line.Usher {
        @Override
        public void underCurrentRules(Runnable action) {
            if (rules.isFresh(loop.millis())) {
                action.run();
            } else {
                rules.renewed()
                        .onComplete(
                                book -> action.run(),
                                outage -> lobby.everyone().forEach(applicant -> refuse(applicant, outage)));
            }
        }

        @Override
        public void served(Applicant applicant, Line line) {
            applicant.served(line);
            proceed(applicant);
        }

        @Override
        public void missed(Applicant applicant, Line line) {
            applicant.forfeit(line);
            review(applicant);
        }
    }
}
