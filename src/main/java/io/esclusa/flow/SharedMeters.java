package io.esclusa.flow;

import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The meters in PostgreSQL. Requests that are ready together share a transaction, and like ones a statement. */
final class SharedMeters {
    private static final Statement BOOK = Statement.function("book_flow", 7);
    private static final int MAX_GROUP_REQUESTS = 1024;

    private final Loop loop;
    private final Datastore datastore;
    private final int maxCallerInstances;
    private final GroupCommit<List<Claim>, Booking> commits;

    /** The level at which a request found the meter of each of its claims. It took from all of them, or from none. */
    record Booking(boolean booked, List<Double> levels) {}

    SharedMeters(Loop loop, Datastore datastore, int maxCallerInstances) {
        this.loop = loop;
        this.datastore = datastore;
        this.maxCallerInstances = maxCallerInstances;
        commits = new GroupCommit<>(loop, MAX_GROUP_REQUESTS, claims -> 1, this::bookAll);
    }

    Future<Booking> book(List<Claim> claims) {
        return commits.submit(claims);
    }

    private Future<List<Booking>> bookAll(List<List<Claim>> requests) {
        Map<List<Claim>, List<Integer>> positions = new LinkedHashMap<>();
        for (int i = 0; i < requests.size(); i++) {
            positions
                    .computeIfAbsent(requests.get(i), alike -> new ArrayList<>())
                    .add(i);
        }
        List<Map.Entry<List<Claim>, List<Integer>>> runs = List.copyOf(positions.entrySet());
        long askedNanos = loop.nanos();
        return datastore
                .runEach(
                        BOOK,
                        runs,
                        Comparator.comparingLong(run -> ownerOf(run.getKey())),
                        run -> arguments(run.getKey(), run.getValue().size()))
                .map(results -> {
                    Booking[] bookings = new Booking[requests.size()];
                    for (int i = 0; i < runs.size(); i++) {
                        shareOut(results.get(i).iterator().next(), runs.get(i), askedNanos, bookings);
                    }
                    return List.of(bookings);
                });
    }

    private static void shareOut(
            Row result, Map.Entry<List<Claim>, List<Integer>> run, long askedNanos, Booking[] bookings) {
        int booked = result.getInteger("booked");
        Double[] levels = result.getArrayOfDoubles("levels");
        for (int i = 0; i < levels.length; i++) {
            run.getKey().get(i).meter().set(askedNanos, levels[i] + booked);
        }
        for (int rank = 0; rank < run.getValue().size(); rank++) {
            int ahead = Math.min(rank, booked);
            bookings[run.getValue().get(rank)] = new Booking(
                    rank < booked,
                    Arrays.stream(levels).map(level -> level + ahead).toList());
        }
    }

    private Tuple arguments(List<Claim> claims, int wanted) {
        return Tuple.of(
                ownerOf(claims),
                claims.stream().map(claim -> claim.meter().key().ruleId()).toArray(Long[]::new),
                claims.stream().map(claim -> claim.meter().key().instance()).toArray(String[]::new),
                claims.stream().map(claim -> claim.rule().threshold().qps()).toArray(Double[]::new),
                claims.stream().map(Claim::room).toArray(Double[]::new),
                wanted,
                maxCallerInstances);
    }

    private static long ownerOf(List<Claim> claims) {
        return claims.get(0).meter().key().owner();
    }
}
