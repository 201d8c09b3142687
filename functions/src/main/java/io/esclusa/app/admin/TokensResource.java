package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.app.http.Required;
import io.esclusa.app.http.Results;
import io.esclusa.token.Scope;
import io.esclusa.token.TokenSecret;
import io.esclusa.token.UrlToken;
import io.esclusa.token.UrlTokens;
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
import org.jboss.resteasy.reactive.ResponseHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** An account's URL tokens. */
@Path("/admin/accounts/{account}/tokens")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "URL tokens")
@SecurityRequirement(name = "operatorToken")
public class TokensResource {
    private final Engine engine;

    TokensResource(Engine engine) {
        this.engine = engine;
    }

    /** The {@code token} is the secret, for an operator who chooses it. */
    public record TokenRequest(
            @Required String function,
            @Nullable String queue,
            @Nullable String topic,
            @Nullable String application,
            @Nullable String token) {}

    /** Its time is in epoch milliseconds. */
    public record TokenJson(
            String name,
            String function,
            @Nullable String queue,
            @Nullable String topic,
            @Nullable String application,
            long createTime,
            @Nullable String token) {

        static TokenJson of(UrlToken token) {
            Scope scope = token.scope();
            return new TokenJson(
                    token.name(),
                    scope.function(),
                    scope.target(Scope.Kind.QUEUE),
                    scope.target(Scope.Kind.TOPIC),
                    scope.target(Scope.Kind.APPLICATION),
                    token.createdAtMillis(),
                    token.generated() == null ? null : token.generated().text());
        }
    }

    public record TokenList(List<TokenJson> tokens) {}

    @PUT
    @Path("/{name}")
    @ResponseHeader(name = "Cache-Control", value = "no-store")
    @Operation(
            summary = "Make or change a URL token",
            description = "Without the field token, a new one gets a secret that is shown in this answer and never"
                    + " again, and an existing one keeps its secret.")
    public Uni<TokenJson> put(@RestPath String account, @RestPath String name, TokenRequest body) {
        Scope scope = Scope.of(body.function(), body.queue(), body.topic(), body.application());
        TokenSecret secret = body.token() == null ? null : new TokenSecret(body.token());
        return Results.of(tokens().put(account, name, scope, secret).map(TokenJson::of));
    }

    @GET
    @Path("/{name}")
    @Operation(summary = "Show a URL token, without its secret")
    public Uni<TokenJson> get(@RestPath String account, @RestPath String name) {
        return Results.of(tokens().get(account, name).map(TokenJson::of));
    }

    @GET
    @Operation(summary = "List the URL tokens, without their secrets")
    public Uni<TokenList> list(@RestPath String account) {
        return Results.of(tokens().list(account)
                .map(found -> new TokenList(found.stream().map(TokenJson::of).toList())));
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Revoke a URL token", description = "Every instance refuses it within a second.")
    public Uni<Void> revoke(@RestPath String account, @RestPath String name) {
        return Results.of(tokens().delete(account, name));
    }

    private UrlTokens tokens() {
        return engine.operator().tokens();
    }
}
