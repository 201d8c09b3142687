package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.http.Results;
import io.esclusa.quota.Usage;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

/** How much of its quota an account uses. */
@Path("/admin/accounts/{account}/usage")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Quota")
@SecurityRequirement(name = "operatorToken")
public class UsageResource {
    private final Engine engine;

    UsageResource(Engine engine) {
        this.engine = engine;
    }

    @GET
    @Operation(summary = "Read how much of its quota the account uses, and how many bytes it stores")
    public Uni<Usage> get(@RestPath String account) {
        return Results.of(engine.operator().quotas().usage(account));
    }
}
