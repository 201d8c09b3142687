package io.esclusa.app.fn;

import io.esclusa.app.http.Empty;
import io.esclusa.command.Maintain;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** Housekeeping, for a timer trigger to call where no instance lives long enough to do it itself. */
@Singleton
public class MaintainFunction {
    private final Calls calls;

    MaintainFunction(Calls calls) {
        this.calls = calls;
    }

    /** The pass's counts are over all accounts, so the caller does not get them. */
    @Funq
    public Uni<Empty> maintain(Empty request) {
        return calls.run(new Maintain(), report -> new Empty());
    }
}
