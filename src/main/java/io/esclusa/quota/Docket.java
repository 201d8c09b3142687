package io.esclusa.quota;

import io.esclusa.account.Accounts;
import io.esclusa.call.Caller;
import io.esclusa.changes.Actor;
import io.esclusa.changes.Change;
import io.esclusa.changes.Changes;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.quota.Application.Status;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/**
 * One account's applications, and the rules for changing them. It holds the account's lock, so an application cannot
 * slip past a cap that is being set.
 */
final class Docket {
    private static final int MAX_PENDING = 10;
    private static final int MAX_RESERVATIONS = 20;
    private static final int MAX_PAST = 100;

    private final Mutiny.StatelessSession session;
    private final Actor actor;
    private final long accountId;
    private final String account;
    private final long now;

    /** Newest first. */
    private final List<ApplicationRow> rows;

    private Docket(
            Mutiny.StatelessSession session,
            Actor actor,
            long accountId,
            String account,
            long now,
            List<ApplicationRow> rows) {
        this.session = session;
        this.actor = actor;
        this.accountId = accountId;
        this.account = account;
        this.now = now;
        this.rows = rows;
    }

    static Uni<Docket> open(Mutiny.StatelessSession session, Actor actor, long accountId, String account) {
        return Accounts.lock(session, accountId)
                .chain(() -> now(session))
                .chain(now -> session.createSelectionQuery(
                                "from ApplicationRow where accountId = :account order by id desc", ApplicationRow.class)
                        .setParameter("account", accountId)
                        .getResultList()
                        .map(rows -> new Docket(session, actor, accountId, account, now, rows)));
    }

    static Uni<Long> now(Mutiny.StatelessSession session) {
        return session.createNativeQuery("select esclusa.now_ms()", Long.class).getSingleResult();
    }

    static ApiException unknown(long id) {
        return new ApiException(ErrorCode.APPLICATION_NOT_EXIST, "There is no quota application " + id + ".");
    }

    /** Asking again for the same thing returns the open application, so a call can be retried. */
    Uni<Application> file(Caller caller, Ask ask, Quota quota) {
        ask.checkAgainstClock(now);
        if (ask.tps() <= quota.tps()) {
            throw ApiException.invalid(
                    "tps must be above %d, which the account has without applying.".formatted(quota.tps()));
        }
        boolean granted = ask.tps() <= quota.selfServiceMaxTps();
        List<ApplicationRow> same = where(row -> row.statusAt(now).isOpen() && row.asksFor(ask));
        if (!same.isEmpty()) {
            return granted ? approve(same.get(0).id, "") : view(same.get(0));
        }
        ApplicationRow row = new ApplicationRow(caller, ask, granted, now);
        if (!granted && having(Status.PENDING).size() >= MAX_PENDING) {
            throw tooMany(MAX_PENDING + " pending applications");
        }
        return (granted ? makeRoomFor(row) : Uni.createFrom().voidItem())
                .chain(this::tidy)
                .chain(() -> session.insert(row))
                .chain(() -> record(row, null))
                .chain(() -> view(row));
    }

    Uni<Application> approve(long id, String note) {
        ApplicationRow row = find(id);
        if (row.statusAt(now) == Status.GRANTED) {
            return view(row);
        }
        requireOpen(row);
        return makeRoomFor(row).chain(() -> decide(row, Status.GRANTED, note));
    }

    Uni<Application> reject(long id, String note) {
        Status status = find(id).status;
        return close(id, status == Status.GRANTED || status == Status.REVOKED ? Status.REVOKED : Status.REJECTED, note);
    }

    Uni<Application> withdraw(long id) {
        return close(id, Status.WITHDRAWN, "");
    }

    Uni<Void> revokeAbove(int maxTps) {
        return each(
                where(row -> row.statusAt(now) == Status.GRANTED && row.tps > maxTps),
                row -> decide(row, Status.REVOKED, "The operator set the quota anew."));
    }

    private Uni<Application> close(long id, Status status, String note) {
        ApplicationRow row = find(id);
        if (row.status == status) {
            return view(row);
        }
        requireOpen(row);
        return decide(row, status, note);
    }

    /** An account has one grant without an end, and a bounded number of reservations. */
    private Uni<Void> makeRoomFor(ApplicationRow grant) {
        List<ApplicationRow> alike =
                where(row -> row.statusAt(now) == Status.GRANTED && row.isReservation() == grant.isReservation());
        if (!grant.isReservation()) {
            return each(alike, row -> decide(row, Status.REPLACED, ""));
        }
        if (alike.size() >= MAX_RESERVATIONS) {
            throw tooMany(MAX_RESERVATIONS + " granted reservations");
        }
        return Uni.createFrom().voidItem();
    }

    /** Drops the oldest of the past, and closes the reservations that are over, which every draw would still read. */
    private Uni<Void> tidy() {
        List<ApplicationRow> past = where(row -> !row.statusAt(now).isOpen());
        int kept = Math.min(past.size(), MAX_PAST);
        return each(past.subList(kept, past.size()), session::delete)
                .chain(() -> each(
                        past.subList(0, kept).stream()
                                .filter(row -> row.status.isOpen())
                                .toList(),
                        row -> {
                            row.status = row.statusAt(now);
                            return session.update(row);
                        }));
    }

    private Uni<Application> decide(ApplicationRow row, Status status, String note) {
        String before = row.summary();
        row.status = status;
        row.decidedAt = now;
        row.note = note;
        return session.update(row).chain(() -> record(row, before)).chain(() -> view(row));
    }

    private Uni<Void> record(ApplicationRow row, @Nullable String before) {
        return Changes.record(
                session,
                actor,
                new Change(accountId, "quota-application", Long.toString(row.id), before, row.summary()));
    }

    private void requireOpen(ApplicationRow row) {
        if (!row.statusAt(now).isOpen()) {
            throw new ApiException(
                    ErrorCode.APPLICATION_CLOSED,
                    "Quota application %d is closed: %s."
                            .formatted(row.id, row.statusAt(now).word()));
        }
    }

    private ApplicationRow find(long id) {
        return rows.stream().filter(row -> row.id == id).findFirst().orElseThrow(() -> unknown(id));
    }

    private List<ApplicationRow> having(Status status) {
        return where(row -> row.statusAt(now) == status);
    }

    private List<ApplicationRow> where(Predicate<ApplicationRow> condition) {
        return rows.stream().filter(condition).toList();
    }

    private Uni<Application> view(ApplicationRow row) {
        return Uni.createFrom().item(row.toApplication(account, now));
    }

    private static ApiException tooMany(String what) {
        return ApiException.invalid("An account has at most " + what + ". Withdraw one first.");
    }

    private static Uni<Void> each(List<ApplicationRow> rows, Function<ApplicationRow, Uni<?>> action) {
        return Multi.createFrom().iterable(rows).call(action).onItem().ignoreAsUni();
    }
}
