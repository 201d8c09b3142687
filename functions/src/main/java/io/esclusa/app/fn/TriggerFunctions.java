package io.esclusa.app.fn;

import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Required;
import io.esclusa.command.DeleteTrigger;
import io.esclusa.command.GetTrigger;
import io.esclusa.command.ListTriggers;
import io.esclusa.command.PutTrigger;
import io.esclusa.trigger.TriggerName;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** The functions with which an account manages its triggers. */
@Singleton
public class TriggerFunctions {
    private final Calls calls;

    TriggerFunctions(Calls calls) {
        this.calls = calls;
    }

    public record Put(
            @Required String trigger,
            @Required String queue,
            @Required String url,
            @Nullable Integer ratePerSecond,
            @Nullable Integer concurrency,
            @Nullable Integer timeoutSeconds,
            @Nullable String eventType,
            @Nullable String contentType,
            @Nullable Boolean enabled)
            implements TriggerFields {}

    public record Named(@Required String trigger) {}

    @Funq
    public Uni<TriggerJson> putTrigger(Put request) {
        return calls.run(new PutTrigger(new TriggerName(request.trigger()), request.attributes()), TriggerJson::of);
    }

    @Funq
    public Uni<TriggerJson> getTrigger(Named request) {
        return calls.run(new GetTrigger(new TriggerName(request.trigger())), TriggerJson::of);
    }

    @Funq
    public Uni<TriggerJson.TriggerPage> listTriggers(QueueFunctions.Listing request) {
        return calls.run(
                new ListTriggers(Paging.of(request.prefix(), request.marker(), request.pageSize())),
                TriggerJson.TriggerPage::of);
    }

    @Funq
    public Uni<Empty> deleteTrigger(Named request) {
        return calls.run(new DeleteTrigger(new TriggerName(request.trigger())), done -> new Empty());
    }
}
