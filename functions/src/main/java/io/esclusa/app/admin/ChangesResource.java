package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Results;
import io.esclusa.changes.ChangeEntry;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The record of changes. */
@Path("/admin/changes")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Changes")
@SecurityRequirement(name = "operatorToken")
public class ChangesResource {
    private final Engine engine;

    ChangesResource(Engine engine) {
        this.engine = engine;
    }

    public record ChangePage(
            List<ChangeEntry> changes, @Nullable String nextMarker) {}

    @GET
    @Operation(
            summary = "List who changed what and when, newest first",
            description = "For one account, even a deleted one, or for all.")
    public Uni<ChangePage> list(
            @RestQuery @Nullable String account,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        return Results.of(engine.operator()
                .changes()
                .list(account, Paging.ofQuery(null, marker, pageSize))
                .map(page -> new ChangePage(page.entries(), page.nextMarker())));
    }
}
