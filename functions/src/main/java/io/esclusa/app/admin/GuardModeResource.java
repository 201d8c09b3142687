package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.access.Viewer;
import io.esclusa.app.http.Required;
import io.esclusa.app.http.Results;
import io.esclusa.consumption.Consumers;
import io.esclusa.consumption.GuardMode;
import io.esclusa.queue.QueueName;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** What the guard does with the consumers of an account, or with those of the queue that the query names. */
@Path("/admin/accounts/{account}/guard")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Consumers")
@SecurityRequirement(name = "operatorToken")
public class GuardModeResource {
    private final Consumers consumers;
    private final Viewer viewer;

    GuardModeResource(Engine engine, Viewer viewer) {
        this.viewer = viewer;
        consumers = engine.operator().consumers();
    }

    @Schema(requiredProperties = "mode")
    public record Guard(@Required GuardMode mode) {}

    @PUT
    @Operation(summary = "Set the guard's mode for the account or one queue")
    public Uni<Guard> put(@RestPath String account, @RestQuery @Nullable String queue, Guard body) {
        return Results.of(consumers.setMode(account, nameOf(queue), body.mode()).map(Guard::new));
    }

    @GET
    @Operation(summary = "Read the mode in force")
    public Uni<Guard> get(@RestPath String account, @RestQuery @Nullable String queue) {
        return Results.of(
                viewer.overview().consumers().mode(account, nameOf(queue)).map(Guard::new));
    }

    @DELETE
    @Operation(summary = "Let a queue follow its account again, or the account the default")
    public Uni<Guard> reset(@RestPath String account, @RestQuery @Nullable String queue) {
        return Results.of(consumers.setMode(account, nameOf(queue), null).map(Guard::new));
    }

    private static @Nullable QueueName nameOf(@Nullable String queue) {
        return queue == null ? null : new QueueName(queue);
    }
}
