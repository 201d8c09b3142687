package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.http.Required;
import io.esclusa.app.http.Results;
import io.esclusa.quota.Quota;
import io.esclusa.quota.QuotaChange;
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
import org.jspecify.annotations.Nullable;

/** An account's quota. */
@Path("/admin/accounts/{account}/quota")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Quota")
@SecurityRequirement(name = "operatorToken")
public class QuotaResource {
    private final Engine engine;

    QuotaResource(Engine engine) {
        this.engine = engine;
    }

    @Schema(requiredProperties = "tps")
    public record QuotaRequest(
            @Required Integer tps,
            @Nullable Double elasticCeiling,
            @Nullable Integer selfServiceMaxTps,
            @Nullable Long maxStoredBytes) {
        public QuotaChange change() {
            return new QuotaChange(tps, elasticCeiling, selfServiceMaxTps, maxStoredBytes);
        }
    }

    @PUT
    @Operation(summary = "Replace the quota", description = "Grants above the new selfServiceMaxTps are revoked.")
    public Uni<Quota> put(@RestPath String account, QuotaRequest body) {
        return Results.of(engine.operator().quotas().put(account, body.change()));
    }

    @GET
    @Operation(summary = "Read the quota")
    public Uni<Quota> get(@RestPath String account) {
        return Results.of(engine.operator().quotas().get(account));
    }

    @DELETE
    @Operation(summary = "Go back to the default quota")
    public Uni<Quota> reset(@RestPath String account) {
        return Results.of(engine.operator().quotas().reset(account));
    }
}
