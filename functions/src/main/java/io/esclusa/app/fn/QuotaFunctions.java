package io.esclusa.app.fn;

import static java.util.Objects.requireNonNullElse;

import io.esclusa.app.http.ApplicationPage;
import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Required;
import io.esclusa.command.ApplyForQuota;
import io.esclusa.command.GetQuota;
import io.esclusa.command.ListQuotaApplications;
import io.esclusa.command.WithdrawQuotaApplication;
import io.esclusa.quota.Application;
import io.esclusa.quota.Ask;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions by which an account reads its quota and applies for more. */
@Singleton
public class QuotaFunctions {
    private final Calls calls;

    QuotaFunctions(Calls calls) {
        this.calls = calls;
    }

    public record Applying(@Required Integer tps, @Nullable String reason) {}

    public record Reserving(
            @Required Integer tps,
            @Required Long startTime,
            @Required Long endTime,
            @Nullable String reason) {}

    public record Withdrawing(@Required Long applicationId) {}

    public record Listing(@Nullable String marker, @Nullable Integer pageSize) {}

    @Funq
    public Uni<GetQuota.Standing> getQuota(Empty request) {
        return calls.run(new GetQuota(), Function.identity());
    }

    @Funq
    public Uni<Application> applyForQuota(Applying request) {
        Ask ask = new Ask(request.tps(), null, null, requireNonNullElse(request.reason(), ""));
        return calls.run(new ApplyForQuota(ask), Function.identity());
    }

    @Funq
    public Uni<Application> reserveQuota(Reserving request) {
        Ask ask = new Ask(
                request.tps(), request.startTime(), request.endTime(), requireNonNullElse(request.reason(), ""));
        return calls.run(new ApplyForQuota(ask), Function.identity());
    }

    @Funq
    public Uni<Application> withdrawQuotaApplication(Withdrawing request) {
        return calls.run(new WithdrawQuotaApplication(request.applicationId()), Function.identity());
    }

    @Funq
    public Uni<ApplicationPage> listQuotaApplications(Listing request) {
        return calls.run(
                new ListQuotaApplications(Paging.of(null, request.marker(), request.pageSize())), ApplicationPage::of);
    }
}
