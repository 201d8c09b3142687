package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Results;
import io.esclusa.flow.FlowApplication;
import io.esclusa.flow.FlowRules;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The owners and refusals of the applications that flow rules protect. */
@Path("/admin/applications")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Flow rules")
@SecurityRequirement(name = "operatorToken")
public class FlowApplicationsResource {
    private final FlowRules flow;

    FlowApplicationsResource(Engine engine) {
        flow = engine.operator().flow();
    }

    public record FlowApplicationJson(
            @Schema(description = "Ignored in a request, whose path names the application") @Nullable
            String name,

            @Schema(description = "The owner. Rules that name no account apply to it alone.") @Nullable
            String account,

            @Nullable RefusalJson refusal) {

        public static FlowApplicationJson of(FlowApplication application) {
            return new FlowApplicationJson(
                    application.name(), application.account(), RefusalJson.of(application.refusal()));
        }

        public FlowApplication toApplication(String applicationName) {
            return new FlowApplication(applicationName, account, RefusalJson.toRefusal(refusal));
        }
    }

    public record FlowApplicationPage(
            List<FlowApplicationJson> applications,
            @Nullable String nextMarker) {
        static FlowApplicationPage of(Page<FlowApplication> page) {
            return new FlowApplicationPage(
                    page.entries().stream().map(FlowApplicationJson::of).toList(), page.nextMarker());
        }
    }

    @GET
    @Operation(summary = "List the applications that were put, by name")
    public Uni<FlowApplicationPage> list(
            @RestQuery @Nullable String prefix,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        PageRequest page = Paging.ofQuery(prefix, marker, pageSize);
        return Results.of(flow.applications().list(page).map(FlowApplicationPage::of));
    }

    @PUT
    @Path("/{name}")
    @Operation(summary = "Set an application's owner and refusal")
    public Uni<FlowApplicationJson> put(@RestPath String name, FlowApplicationJson body) {
        FlowApplication application = body.toApplication(name);
        return Results.of(flow.applications().put(application).map(FlowApplicationJson::of));
    }

    @GET
    @Path("/{name}")
    @Operation(summary = "Read an application")
    public Uni<FlowApplicationJson> get(@RestPath String name) {
        return Results.of(flow.applications().get(name).map(FlowApplicationJson::of));
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Take away an application's owner and refusal. Its rules stay.")
    public Uni<Void> delete(@RestPath String name) {
        return Results.of(flow.applications().delete(name));
    }
}
