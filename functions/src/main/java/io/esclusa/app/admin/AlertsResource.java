package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.alert.Alert;
import io.esclusa.alert.AlertEvent;
import io.esclusa.alert.AlertRule;
import io.esclusa.alert.Alerts;
import io.esclusa.app.access.Viewer;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Results;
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

/** Alert rules, and the alerts that they raise. */
@Path("/admin")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Alerts")
@SecurityRequirement(name = "operatorToken")
public class AlertsResource {
    private final Alerts alerts;
    private final Viewer viewer;

    AlertsResource(Engine engine, Viewer viewer) {
        this.viewer = viewer;
        alerts = engine.operator().alerts();
    }

    public record AlertRulePage(
            List<AlertRule> rules, @Nullable String nextMarker) {}

    public record ActiveAlerts(List<Alert> alerts) {}

    public record AlertEventPage(
            List<AlertEvent> events, @Nullable String nextMarker) {}

    @PUT
    @Path("alert-rules/{name}")
    @Operation(summary = "Create or replace an alert rule")
    public Uni<AlertRule> put(@RestPath String name, AlertRuleJson body) {
        AlertRule rule = body.toRule(name);
        return Results.of(alerts.rules().put(rule));
    }

    @GET
    @Path("alert-rules/{name}")
    @Operation(summary = "Read an alert rule")
    public Uni<AlertRule> get(@RestPath String name) {
        return Results.of(alerts.rules().get(name));
    }

    @DELETE
    @Path("alert-rules/{name}")
    @Operation(summary = "Delete an alert rule, which clears its alerts")
    public Uni<Void> delete(@RestPath String name) {
        return Results.of(alerts.rules().delete(name));
    }

    @GET
    @Path("alert-rules")
    @Operation(summary = "List the alert rules")
    public Uni<AlertRulePage> list(
            @RestQuery @Nullable String prefix,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        PageRequest request = Paging.ofQuery(prefix, marker, pageSize);
        return Results.of(alerts.rules().list(request))
                .map(page -> new AlertRulePage(page.entries(), page.nextMarker()));
    }

    @GET
    @Path("alerts")
    @Operation(summary = "List the alerts that are firing or pending")
    public Uni<ActiveAlerts> active(@RestQuery @Nullable String account) {
        return Results.of(viewer.overview().alerts().active(account)).map(ActiveAlerts::new);
    }

    @GET
    @Path("alert-events")
    @Operation(summary = "List when alerts fired and cleared, newest first, and whether the webhook took it")
    public Uni<AlertEventPage> events(
            @RestQuery @Nullable String account,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        return Results.of(alerts.events(account, Paging.ofQuery(null, marker, pageSize)))
                .map(page -> new AlertEventPage(page.entries(), page.nextMarker()));
    }
}
