package io.esclusa.flow;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.call.Gate;
import io.esclusa.loop.Caches;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Takes a request from the meters of its rules: from all of them, or from none. */
final class Meters {
    private final Loop loop;
    private final SharedMeters database;
    private final Line.Usher usher;

    // Apart, so that the names which callers invent can evict only what the database also knows.
    private final Cache<Meter.Key, Meter> local = Caches.bounded();
    private final Cache<Meter.Key, Meter> shared = Caches.bounded();

    Meters(Loop loop, SharedMeters database, Line.Usher usher) {
        this.loop = loop;
        this.database = database;
        this.usher = usher;
    }

    /** Succeeds once the request is in every line that it has to wait in. Fails with {@link RuleRefused}. */
    Future<Void> charge(Applicant applicant, List<Rulebook.Entry> rules, long patienceMillis) {
        long now = loop.nanos();
        List<Claim> spare = new ArrayList<>();
        List<Claim> here = new ArrayList<>();
        List<Claim> there = new ArrayList<>();
        for (Rulebook.Entry entry : rules) {
            Claim claim = claim(entry, applicant.subject(), patienceMillis);
            Meter meter = claim.meter();
            if (patienceMillis > 0 && meter.line().hasSpareTurn(now)) {
                spare.add(claim);
            } else if (claim.fits(meter.level(now))) {
                (meter.key().shared() ? there : here).add(claim);
            } else {
                return Future.failedFuture(claim.refusal(meter.level(now)));
            }
        }
        spare.forEach(applicant::join);
        here.forEach(claim -> place(applicant, claim, claim.meter().take(now), now));
        if (there.isEmpty()) {
            return Gate.OPEN;
        }
        return book(there)
                .onFailure(refused -> here.forEach(claim -> claim.meter().giveBack(loop.nanos())))
                .map(levels -> {
                    for (int i = 0; i < there.size(); i++) {
                        place(applicant, there.get(i), levels.get(i), loop.nanos());
                    }
                    return null;
                });
    }

    /** Fills the meter of a rule in a dry run as if it were enforced. Fails with {@link RuleRefused}. */
    Future<?> rehearse(Rulebook.Entry entry, Subject subject) {
        long now = loop.nanos();
        Claim claim = claim(entry, subject, Long.MAX_VALUE);
        Meter meter = claim.meter();
        if (!claim.fits(meter.level(now))) {
            return Future.failedFuture(claim.refusal(meter.level(now)));
        }
        return meter.key().shared() ? book(List.of(claim)) : Future.succeededFuture(meter.take(now));
    }

    private Claim claim(Rulebook.Entry entry, Subject subject, long patienceMillis) {
        Threshold threshold = entry.rule().threshold();
        Meter.Key key = Meter.Key.of(entry, subject);
        Meter meter = (key.shared() ? shared : local)
                .get(key, absent -> new Meter(key, threshold, new Line(loop, usher), loop.nanos()));
        return new Claim(entry.rule(), meter, threshold.room(patienceMillis));
    }

    private Future<List<Double>> book(List<Claim> claims) {
        return database.book(claims).map(booking -> {
            if (booking.booked()) {
                return booking.levels();
            }
            int fullest = IntStream.range(0, claims.size())
                    .boxed()
                    .max(Comparator.comparingDouble(
                            i -> booking.levels().get(i) - claims.get(i).room()))
                    .orElseThrow();
            throw claims.get(fullest).refusal(booking.levels().get(fullest));
        });
    }

    private static void place(Applicant applicant, Claim claim, double level, long nowNanos) {
        if (claim.meter().line().book(nowNanos, claim.waitNanos(level))) {
            applicant.join(claim);
        }
    }
}
