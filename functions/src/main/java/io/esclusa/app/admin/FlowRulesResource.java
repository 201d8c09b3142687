package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Results;
import io.esclusa.flow.FlowRule;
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
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Flow rules. */
@Path("/admin/flow-rules")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Flow rules")
@SecurityRequirement(name = "operatorToken")
public class FlowRulesResource {
    private final FlowRules flow;

    FlowRulesResource(Engine engine) {
        flow = engine.operator().flow();
    }

    public record FlowRulePage(
            List<FlowRuleJson> rules, @Nullable String nextMarker) {
        static FlowRulePage of(Page<FlowRule> page) {
            return new FlowRulePage(
                    page.entries().stream().map(FlowRuleJson::of).toList(), page.nextMarker());
        }
    }

    @GET
    @Operation(summary = "List the flow rules by name")
    public Uni<FlowRulePage> list(
            @RestQuery @Nullable String prefix,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        PageRequest page = Paging.ofQuery(prefix, marker, pageSize);
        return Results.of(flow.rules().list(page).map(FlowRulePage::of));
    }

    @PUT
    @Path("/{name}")
    @Operation(summary = "Create or replace a flow rule. Every instance obeys within a second.")
    public Uni<FlowRuleJson> put(@RestPath String name, FlowRuleJson body) {
        FlowRule rule = body.toRule(name);
        return Results.of(flow.rules().put(rule).map(FlowRuleJson::of));
    }

    @GET
    @Path("/{name}")
    @Operation(summary = "Read a flow rule")
    public Uni<FlowRuleJson> get(@RestPath String name) {
        return Results.of(flow.rules().get(name).map(FlowRuleJson::of));
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Delete a flow rule, and let those in its line through")
    public Uni<Void> delete(@RestPath String name) {
        return Results.of(flow.rules().delete(name));
    }
}
