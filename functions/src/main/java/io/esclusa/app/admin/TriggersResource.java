package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.fn.TriggerFields;
import io.esclusa.app.fn.TriggerJson;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Required;
import io.esclusa.app.http.Results;
import io.esclusa.page.PageRequest;
import io.esclusa.trigger.TriggerName;
import io.esclusa.trigger.Triggers;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** An account's triggers. */
@Path("/admin/accounts/{account}/triggers")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Triggers")
@SecurityRequirement(name = "operatorToken")
public class TriggersResource {
    private final Engine engine;

    TriggersResource(Engine engine) {
        this.engine = engine;
    }

    @Schema(requiredProperties = {"queue", "url"})
    public record TriggerRequest(
            @Required String queue,
            @Required String url,
            @Nullable Integer ratePerSecond,
            @Nullable Integer concurrency,
            @Nullable Integer timeoutSeconds,
            @Nullable String eventType,
            @Nullable String contentType,
            @Nullable Boolean enabled)
            implements TriggerFields {}

    @GET
    @Operation(summary = "List the triggers by name")
    public Uni<TriggerJson.TriggerPage> list(
            @RestPath String account,
            @RestQuery @Nullable String prefix,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        PageRequest page = Paging.ofQuery(prefix, marker, pageSize);
        return in(account, id -> triggers().list(id, page)).map(TriggerJson.TriggerPage::of);
    }

    @PUT
    @Path("/{name}")
    @Operation(summary = "Create or replace a trigger, which pushes a queue's messages to a URL as CloudEvents")
    public Uni<TriggerJson> put(@RestPath String account, @RestPath String name, TriggerRequest body) {
        return in(account, id -> triggers().put(id, new TriggerName(name), body.attributes()))
                .map(TriggerJson::of);
    }

    @GET
    @Path("/{name}")
    @Operation(summary = "Read a trigger")
    public Uni<TriggerJson> get(@RestPath String account, @RestPath String name) {
        return in(account, id -> triggers().get(id, new TriggerName(name))).map(TriggerJson::of);
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Delete a trigger. Its queue and the messages stay")
    public Uni<Void> delete(@RestPath String account, @RestPath String name) {
        return in(account, id -> triggers().delete(id, new TriggerName(name)));
    }

    private Triggers triggers() {
        return engine.operator().triggers();
    }

    private <T> Uni<T> in(String account, Function<Long, Future<T>> work) {
        return Results.of(engine.operator().accounts().get(account).compose(owner -> work.apply(owner.id())));
    }
}
