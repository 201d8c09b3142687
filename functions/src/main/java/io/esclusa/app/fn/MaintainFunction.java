package io.esclusa.app.fn;

import io.esclusa.app.http.Empty;
import io.esclusa.command.Maintain;
import io.esclusa.maintain.Maintenance;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.function.Function;

/** Housekeeping, for a timer trigger to call where no instance lives long enough to do it itself. */
@Singleton
public class MaintainFunction {
    private final Calls calls;

    MaintainFunction(Calls calls) {
        this.calls = calls;
    }

    @Funq
    public Uni<Maintenance.Report> maintain(Empty request) {
        return calls.run(new Maintain(), Function.identity());
    }
}
