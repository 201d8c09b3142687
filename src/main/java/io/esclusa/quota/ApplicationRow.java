package io.esclusa.quota;

import io.esclusa.call.Caller;
import io.esclusa.quota.Application.Status;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Entity
@Table(schema = "esclusa", name = "quota_application")
class ApplicationRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    @Column(name = "account_id")
    long accountId;

    int tps;

    @Column(name = "starts_at")
    @Nullable
    Long startsAt;

    @Column(name = "ends_at")
    @Nullable
    Long endsAt;

    String reason;

    @Column(name = "access_key_id")
    String accessKeyId;

    @Column(name = "applied_at")
    long appliedAt;

    @Enumerated(EnumType.STRING)
    Status status;

    @Column(name = "decided_at")
    @Nullable
    Long decidedAt;

    String note = "";

    ApplicationRow() {}

    ApplicationRow(Caller caller, Ask ask, boolean granted, long now) {
        accountId = caller.accountId();
        tps = ask.tps();
        startsAt = ask.startTime();
        endsAt = ask.endTime();
        reason = ask.reason();
        accessKeyId = caller.accessKeyId();
        appliedAt = now;
        status = granted ? Status.GRANTED : Status.PENDING;
        decidedAt = granted ? now : null;
    }

    Status statusAt(long now) {
        if (!status.isOpen() || endsAt == null || now < endsAt) {
            return status;
        }
        return status == Status.GRANTED ? Status.ENDED : Status.EXPIRED;
    }

    boolean isReservation() {
        return endsAt != null;
    }

    boolean asksFor(Ask ask) {
        return tps == ask.tps() && Objects.equals(startsAt, ask.startTime()) && Objects.equals(endsAt, ask.endTime());
    }

    String summary() {
        String period = startsAt == null || endsAt == null
                ? ""
                : " from " + Instant.ofEpochMilli(startsAt) + " to " + Instant.ofEpochMilli(endsAt);
        return status.word() + ": " + tps + " TPS" + period + (note.isEmpty() ? "" : " (" + note + ")");
    }

    Application toApplication(String account, long now) {
        Status current = statusAt(now);
        boolean inForce = current == Status.GRANTED && (startsAt == null || startsAt <= now);
        return new Application(
                id, account, tps, startsAt, endsAt, reason, current, inForce, accessKeyId, appliedAt, decidedAt, note);
    }
}
