package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.access.Viewer;
import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Required;
import io.esclusa.app.http.Results;
import io.esclusa.consumption.ConsumerStatus;
import io.esclusa.consumption.Consumers;
import io.esclusa.message.Recipient;
import io.esclusa.queue.QueueName;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** An account's consumers, as the guard against abnormal consumption sees them. */
@Path("/admin/accounts/{account}/consumers")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Consumers")
@SecurityRequirement(name = "operatorToken")
public class ConsumersResource {
    private final Consumers consumers;
    private final Viewer viewer;

    ConsumersResource(Engine engine, Viewer viewer) {
        this.viewer = viewer;
        consumers = engine.operator().consumers();
    }

    public record ConsumerList(List<ConsumerStatus> consumers) {}

    @Schema(requiredProperties = {"queue", "accessKeyId"})
    public record ReleaseRequest(
            @Required String queue,
            @Required String accessKeyId,
            @Nullable String consumerId,
            @Nullable Integer exemptSeconds) {}

    @GET
    @Operation(summary = "List the consumers, the marked ones first")
    public Uni<ConsumerList> list(@RestPath String account) {
        return Results.of(viewer.overview().consumers().list(account).map(ConsumerList::new));
    }

    @POST
    @Path("release")
    @Operation(summary = "Lift a consumer's mark, and exempt it for a time")
    public Uni<Empty> release(@RestPath String account, ReleaseRequest body) {
        Recipient consumer = new Recipient(body.accessKeyId(), Objects.requireNonNullElse(body.consumerId(), ""));
        int exemptSeconds = Objects.requireNonNullElse(body.exemptSeconds(), 0);
        return Results.of(consumers
                .release(account, new QueueName(body.queue()), consumer, exemptSeconds)
                .map(new Empty()));
    }
}
