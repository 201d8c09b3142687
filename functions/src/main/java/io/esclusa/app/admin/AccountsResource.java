package io.esclusa.app.admin;

import io.esclusa.Engine;
import io.esclusa.account.Account;
import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Results;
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

/** Accounts. */
@Path("/admin/accounts")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Accounts")
@SecurityRequirement(name = "operatorToken")
public class AccountsResource {
    private final Engine engine;

    AccountsResource(Engine engine) {
        this.engine = engine;
    }

    /** Its time is in epoch milliseconds. */
    public record AccountJson(String account, long accountId, long createTime) {
        static AccountJson of(Account account) {
            return new AccountJson(account.name(), account.id(), account.createdAtMillis());
        }
    }

    public record AccountPage(
            List<AccountJson> accounts, @Nullable String nextMarker) {
        static AccountPage of(Page<Account> page) {
            return new AccountPage(page.entries().stream().map(AccountJson::of).toList(), page.nextMarker());
        }
    }

    @GET
    @Operation(summary = "List the accounts by name")
    public Uni<AccountPage> list(
            @RestQuery @Nullable String prefix,
            @RestQuery @Nullable String marker,
            @RestQuery @Nullable String pageSize) {
        PageRequest page = Paging.ofQuery(prefix, marker, pageSize);
        return Results.of(engine.operator().accounts().list(page).map(AccountPage::of));
    }

    @PUT
    @Path("/{account}")
    @Operation(summary = "Create an account, unless it exists")
    public Uni<AccountJson> put(@RestPath String account, Empty body) {
        return Results.of(engine.operator().accounts().put(account).map(AccountJson::of));
    }

    @GET
    @Path("/{account}")
    @Operation(summary = "Read an account")
    public Uni<AccountJson> get(@RestPath String account) {
        return Results.of(engine.operator().accounts().get(account).map(AccountJson::of));
    }

    @DELETE
    @Path("/{account}")
    @Operation(summary = "Delete an account with all that it owns, its queues and their messages included")
    public Uni<Void> delete(@RestPath String account) {
        return Results.of(engine.operator().accounts().delete(account));
    }
}
