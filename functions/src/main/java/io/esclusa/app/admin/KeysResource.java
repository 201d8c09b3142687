package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.account.KeyInfo;
import io.esclusa.account.NewKey;
import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Results;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseHeader;
import org.jboss.resteasy.reactive.RestPath;

/** An account's access keys. */
@Path("/admin/accounts/{account}/keys")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Access keys")
@SecurityRequirement(name = "operatorToken")
public class KeysResource {
    private final Engine engine;

    KeysResource(Engine engine) {
        this.engine = engine;
    }

    /** Its time is in epoch milliseconds. */
    public record KeyJson(String accessKeyId, long createTime) {}

    public record KeyList(List<KeyJson> keys) {
        static KeyList of(List<KeyInfo> keys) {
            return new KeyList(keys.stream()
                    .map(key -> new KeyJson(key.accessKeyId(), key.createdAtMillis()))
                    .toList());
        }
    }

    @POST
    @ResponseHeader(name = "Cache-Control", value = "no-store")
    @Operation(summary = "Make an access key", description = "The secret is shown in this answer, and never again.")
    public Uni<NewKey> create(@RestPath String account, Empty body) {
        return Results.of(engine.operator().keys().create(account));
    }

    @GET
    @Operation(summary = "List the access keys, without their secrets")
    public Uni<KeyList> list(@RestPath String account) {
        return Results.of(engine.operator().keys().list(account).map(KeyList::of));
    }

    @DELETE
    @Path("/{accessKeyId}")
    @Operation(summary = "Revoke an access key")
    public Uni<Void> revoke(@RestPath String account, @RestPath String accessKeyId) {
        return Results.of(engine.operator().keys().revoke(account, accessKeyId));
    }
}
