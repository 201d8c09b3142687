package io.esclusa.flow;

import jakarta.persistence.Column;
import jakarta.persistence.MappedSuperclass;
import org.jspecify.annotations.Nullable;

/** The columns of a custom refusal, which rules and applications both have. */
@MappedSuperclass
abstract class Refusing {
    @Column(name = "refusal_status")
    @Nullable
    Integer refusalStatus;

    @Column(name = "refusal_content_type")
    @Nullable
    String refusalContentType;

    @Column(name = "refusal_body")
    @Nullable
    String refusalBody;

    void keep(@Nullable Refusal refusal) {
        if (refusal != null) {
            refusalStatus = refusal.status();
            refusalContentType = refusal.contentType();
            refusalBody = refusal.body();
        }
    }

    @Nullable
    Refusal refusal() {
        return Refusal.stored(refusalStatus, refusalContentType, refusalBody);
    }
}
