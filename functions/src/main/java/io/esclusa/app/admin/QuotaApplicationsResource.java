package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.access.Viewer;
import io.esclusa.app.http.ApplicationPage;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Results;
import io.esclusa.error.ApiException;
import io.esclusa.quota.Application;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The accounts' applications for a higher quota, and their reservations. */
@Path("/admin/quota-applications")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Quota")
@SecurityRequirement(name = "operatorToken")
public class QuotaApplicationsResource {
    private final Engine engine;
    private final Viewer viewer;

    QuotaApplicationsResource(Engine engine, Viewer viewer) {
        this.viewer = viewer;
        this.engine = engine;
    }

    /** The account can read the note. */
    public record Decision(@Nullable String note) {
        String noteOrEmpty() {
            return note == null ? "" : note;
        }
    }

    @GET
    @Operation(summary = "List quota applications and reservations, newest first")
    public Uni<ApplicationPage> list(
            @RestQuery @Nullable String account,
            @RestQuery @Parameter(description = "PENDING lists only those that wait for a decision") @Nullable
                    String status,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        if (status != null && !status.equalsIgnoreCase(Application.Status.PENDING.name())) {
            throw ApiException.invalid("status is PENDING, or left out.");
        }
        return Results.of(viewer.overview()
                .applications()
                .list(account, status != null, Paging.ofQuery(null, marker, pageSize))
                .map(ApplicationPage::of));
    }

    @POST
    @Path("/{applicationId}/approve")
    @Operation(summary = "Grant a pending application")
    public Uni<Application> approve(@RestPath long applicationId, Decision body) {
        return Results.of(engine.operator().applications().approve(applicationId, body.noteOrEmpty()));
    }

    @POST
    @Path("/{applicationId}/reject")
    @Operation(summary = "Reject a pending application, or revoke a granted one")
    public Uni<Application> reject(@RestPath long applicationId, Decision body) {
        return Results.of(engine.operator().applications().reject(applicationId, body.noteOrEmpty()));
    }
}
