package io.esclusa.app.admin;

import io.esclusa.app.access.Viewer;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Results;
import io.esclusa.error.Range;
import io.esclusa.usage.AccountUsage;
import io.esclusa.usage.Explanation;
import io.esclusa.usage.Figures;
import io.esclusa.usage.History;
import io.esclusa.usage.InterfaceUsage;
import io.esclusa.usage.Recent;
import io.esclusa.usage.ResourceUsage;
import io.esclusa.usage.Span;
import io.esclusa.usage.Throttling;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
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

/** Usage, backlogs and refusals, summed over all instances. Each call is for one account, or without one for all. */
@Path("/admin/usage")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Usage")
@SecurityRequirement(name = "operatorToken")
public class FiguresResource {
    private final Viewer viewer;

    FiguresResource(Viewer viewer) {
        this.viewer = viewer;
    }

    public record AccountUsages(List<AccountUsage> accounts) {}

    public record QueueUsages(
            List<ResourceUsage> queues, @Nullable String nextMarker) {}

    public record TopicUsages(
            List<ResourceUsage> topics, @Nullable String nextMarker) {}

    public record InterfaceUsages(List<InterfaceUsage> interfaces) {}

    public record Throttlings(List<Throttling> throttled) {}

    @GET
    @Path("history")
    @Operation(summary = "Read usage, quota, limit, refusals and holds over time, up to a day back")
    public Uni<History> history(
            @RestQuery @Nullable String account,
            @RestQuery @Nullable String seconds,
            @RestQuery @Nullable String stepSeconds) {
        Span span = Span.of(number(Span.SECONDS, seconds), number(Span.STEP_SECONDS, stepSeconds));
        return Results.of(figures().history(account, span));
    }

    @GET
    @Path("accounts")
    @Operation(summary = "List accounts by their recent usage")
    public Uni<AccountUsages> accounts(@RestQuery @Nullable String account, @RestQuery @Nullable String seconds) {
        return Results.of(figures().accounts(account, recent(seconds))).map(AccountUsages::new);
    }

    @GET
    @Path("queues")
    @Operation(summary = "List queues with their TPS and backlog")
    public Uni<QueueUsages> queues(
            @RestQuery @Nullable String account,
            @RestQuery @Nullable String seconds,
            @RestQuery @Nullable String prefix,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        return Results.of(figures().queues(account, recent(seconds), Paging.ofQuery(prefix, marker, pageSize)))
                .map(page -> new QueueUsages(page.entries(), page.nextMarker()));
    }

    @GET
    @Path("topics")
    @Operation(summary = "List topics with their TPS and what they have yet to push")
    public Uni<TopicUsages> topics(
            @RestQuery @Nullable String account,
            @RestQuery @Nullable String seconds,
            @RestQuery @Nullable String prefix,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        return Results.of(figures().topics(account, recent(seconds), Paging.ofQuery(prefix, marker, pageSize)))
                .map(page -> new TopicUsages(page.entries(), page.nextMarker()));
    }

    @GET
    @Path("interfaces")
    @Operation(summary = "Rank each application's interfaces by passed QPS")
    public Uni<InterfaceUsages> interfaces(
            @RestQuery @Nullable String account,
            @RestQuery @Nullable String application,
            @RestQuery @Nullable String seconds) {
        return Results.of(figures().interfaces(account, application, recent(seconds)))
                .map(InterfaceUsages::new);
    }

    @GET
    @Path("throttled")
    @Operation(summary = "List who is being refused, and by which policy or rule")
    public Uni<Throttlings> throttled(@RestQuery @Nullable String account, @RestQuery @Nullable String seconds) {
        return Results.of(figures().throttled(account, recent(seconds))).map(Throttlings::new);
    }

    @GET
    @Path("requests/{requestId}")
    @Operation(summary = "Name the policy that refused a request, and what else it refused at the time")
    public Uni<Explanation> explain(@RestPath String requestId, @RestQuery @Nullable String account) {
        return Results.of(figures().explain(account, requestId));
    }

    private Figures figures() {
        return viewer.overview().figures();
    }

    private static Recent recent(@Nullable String seconds) {
        return Recent.of(number(Recent.SECONDS, seconds));
    }

    private static @Nullable Integer number(Range range, @Nullable String text) {
        return text == null ? null : range.parse(text);
    }
}
