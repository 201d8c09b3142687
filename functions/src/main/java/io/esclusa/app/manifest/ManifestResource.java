package io.esclusa.app.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.Engine;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Json;
import io.esclusa.app.http.Query;
import io.esclusa.app.http.Results;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.manifest.Manifests;
import io.esclusa.throttle.RequestIds;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Everything that the operator defines, as one document. */
@Path("/admin/manifest")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Manifest")
@SecurityRequirement(name = "operatorToken")
public class ManifestResource {
    private static final int MAX_MISTAKES_SHOWN = 100;
    private static final Set<String> OPTIONS = Set.of("dryRun", "prune");

    private final Manifests manifests;
    private final CurrentVertxRequest current;

    ManifestResource(Engine engine, CurrentVertxRequest current) {
        manifests = engine.manifests();
        this.current = current;
    }

    @POST
    @Operation(summary = "Apply a manifest, all or nothing")
    @Parameter(
            name = "dryRun",
            in = ParameterIn.QUERY,
            description = "Change nothing",
            schema = @Schema(type = SchemaType.BOOLEAN))
    @Parameter(
            name = "prune",
            in = ParameterIn.QUERY,
            description = "Delete what the manifest's sections leave out",
            schema = @Schema(type = SchemaType.BOOLEAN))
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = ManifestJson.class)))
    @APIResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = OutcomeJson.class)))
    @APIResponse(responseCode = "400", content = @Content(schema = @Schema(implementation = MistakeJson.Report.class)))
    public Uni<Response> apply() {
        Exchange exchange = Exchange.of(current.getCurrent());
        Query query = exchange.query();
        // A misspelt dryRun must not become a real run.
        if (!query.items().stream().allMatch(item -> OPTIONS.contains(item.name()))) {
            throw ApiException.invalid("The query takes only dryRun and prune.");
        }
        boolean dryRun = query.flag("dryRun");
        boolean prune = query.flag("prune");
        ManifestReader reader = new ManifestReader(Json.read(exchange.body(), JsonNode.class));
        if (!reader.mistakes().isEmpty()) {
            return Uni.createFrom().item(refusal(reader.mistakes()));
        }
        return Results.of(manifests.apply(reader.manifest(), prune, dryRun))
                .map(outcome -> outcome.mistakes().isEmpty()
                        ? Response.ok(OutcomeJson.of(outcome, dryRun)).build()
                        : refusal(outcome.mistakes().stream().map(reader::place).toList()));
    }

    @GET
    @Operation(summary = "Export everything, or one account, as a manifest whose secrets are hidden")
    @APIResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = ManifestJson.class)))
    public Uni<Response> export(@RestQuery @Nullable String account) {
        List<Form<?, ?>> forms = account == null ? Forms.TOP : List.of(Forms.ACCOUNTS);
        return Results.of(manifests.export(account))
                .map(manifest ->
                        Response.ok(ManifestWriter.write(manifest, forms)).build());
    }

    private static Response refusal(List<MistakeJson> mistakes) {
        String count = mistakes.size() == 1 ? "a mistake" : mistakes.size() + " mistakes";
        return Response.status(ErrorCode.INVALID_ARGUMENT.status())
                .entity(new MistakeJson.Report(
                        ErrorCode.INVALID_ARGUMENT.wireName(),
                        "The manifest has " + count + ". Nothing was changed.",
                        RequestIds.next(),
                        mistakes.stream().limit(MAX_MISTAKES_SHOWN).toList()))
                .build();
    }
}
