package io.esclusa.app.fn;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Required;
import io.esclusa.command.Admit;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets a user's own service ask the flow rules about a request. */
@Singleton
public class AdmitFunction {
    private final Calls calls;

    AdmitFunction(Calls calls) {
        this.calls = calls;
    }

    public record Question(
            @Required String application,
            @JsonProperty("interface") @Required String interfaceName,
            @Nullable String instance) {}

    @Funq
    public Uni<Empty> admit(Question request) {
        String instance = Objects.requireNonNullElse(request.instance(), "");
        return calls.run(new Admit(request.application(), request.interfaceName(), instance), admitted -> new Empty());
    }
}
