package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.http.Results;
import io.esclusa.capacity.ClusterStatus;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** How hard the instances are working. */
@Path("/admin/cluster")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Capacity")
@SecurityRequirement(name = "operatorToken")
public class ClusterResource {
    private final Engine engine;

    ClusterResource(Engine engine) {
        this.engine = engine;
    }

    @GET
    @Operation(
            summary = "Read the elastic factor, and the pressure of each instance",
            description = "The factor runs from 0, where accounts are kept to their quota, to 1, where they may reach"
                    + " their elastic ceiling. An instance is listed if it served calls in the last half minute.")
    public Uni<ClusterStatus> get() {
        return Results.of(engine.operator().cluster().status());
    }
}
