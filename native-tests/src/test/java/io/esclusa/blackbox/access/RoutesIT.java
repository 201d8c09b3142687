package io.esclusa.blackbox.access;

import static io.esclusa.blackbox.access.Talkative.RECEIVER;
import static io.esclusa.blackbox.access.Talkative.SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.access.Route.Guard;
import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Wait;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Walks every route with each kind of credential. */
class RoutesIT {
    private final Link link = SERVER.endpoint().connect();
    private Tenant owner = new Tenant(SERVER, RECEIVER);

    @AfterEach
    void hangUp() {
        link.close();
    }

    @AfterAll
    static void noneOfItLeftASecretInTheLog() {
        assertThat(Secrets.in(SERVER.log())).isEmpty();
    }

    /** Without this, a refusal in the other tests could be that of a request that is wrong in some other way. */
    @TestFactory
    Stream<DynamicTest> theRightfulCredentialIsLetIn() {
        return routes().map(route -> DynamicTest.dynamicTest(route.toString(), () -> {
            try {
                Request request = owner.rightful(route.guard(), owner.fill(route.template()));
                Reply reply = Wait.until(
                        "the consumer has been reported",
                        () -> link.send(request),
                        answer -> !answer.body().contains("ConsumerNotExist"));
                assertThat(reply.status()).as("%s gave %s", route, reply).isBetween(200, 299);
            } finally {
                owner = route.destroys() ? new Tenant(SERVER, RECEIVER) : owner;
            }
        }));
    }

    @Test
    void noCredentialOpensOnlyWhatIsPublic() {
        walk((route, request) -> {
            switch (route.guard()) {
                case SIGNATURE ->
                    refused(
                            owner.rightful(Guard.SIGNATURE, request).without("Authorization"),
                            400,
                            "MissingAuthorizationHeader");
                case KEY -> refused(request, 400, "MissingAuthorizationHeader");
                case PUBLIC ->
                    showsNothingOfTheOwner(request, link.send(request).expect(200));
                default -> refused(request, 401, "Unauthorized");
            }
        });
    }

    @Test
    void noOtherMethodGetsPastAGuard() {
        walk((route, request) -> {
            for (String method : route.guard() == Guard.PUBLIC ? List.<String>of() : Damage.OTHER_METHODS) {
                Request other = new Request(method, request.target(), request.headers(), request.body());
                assertThat(link.send(other).status()).as("%s", other).isIn(400, 401, 405);
            }
        });
    }

    @Test
    void aWrongSecretOpensNothing() {
        Account guess = new Account("", owner.account.accessKeyId(), Secrets.next());
        walk((route, request) -> {
            refusedTo(guess, "SignatureDoesNotMatch", route, request);
            refusedTo(Secrets.next(), route, request);
            for (String bearer :
                    List.of(Launch.ADMIN_TOKEN + "x", Launch.ADMIN_TOKEN.substring(1), Launch.MASTER_KEY)) {
                refusedAsOperator("Bearer " + bearer, route, request);
            }
        });
    }

    @Test
    void aRevokedKeyOrTokenOpensNothing() {
        Account key = SERVER.operator().newKey(owner.account.name());
        Request peek = Request.of("POST", "/fn/peek", Json.of("{'queue':'orders'}"));
        String token = owner.token(key, "peek").orElseThrow();
        link.send(with(key, Guard.KEY, peek)).expect(200);
        link.send(with(token, peek)).expect(200);
        SERVER.operator().succeed("DELETE", "/admin/accounts/" + key.name() + "/keys/" + key.accessKeyId(), "");
        SERVER.operator().succeed("DELETE", "/admin/accounts/" + key.name() + "/tokens/peek", "");
        Wait.until("the token is refused", () -> link.send(with(token, peek)).status() == 403);

        walk((route, request) -> {
            refusedTo(key, "InvalidAccessKeyId", route, request);
            refusedTo(token, route, request);
        });
    }

    @Test
    void anotherAccountNeitherSeesNorChangesAnything() {
        walk((route, request) -> {
            // A new one each time, so that it has nothing of its own under the owner's names.
            Account stranger = route.guard() == Guard.OPERATOR
                    ? new Account("", "", "")
                    : SERVER.operator().newAccount();
            switch (route.guard()) {
                case FIGURES -> refused(with(stranger, route.guard(), request), 403, "AccessDenied");
                case OPERATOR -> {}
                default -> showsNothingOfTheOwner(request, link.send(with(stranger, route.guard(), request)));
            }
            if (route.guard() == Guard.KEY) {
                owner.token(stranger, route.function())
                        .ifPresent(token -> showsNothingOfTheOwner(request, link.send(with(token, request))));
            }
        });
    }

    @Test
    void noAccountCanActAsTheOperator() {
        Account stranger = SERVER.operator().newAccount();
        walk((route, request) -> {
            for (Account account : List.of(owner.account, stranger)) {
                refusedAsOperator("Bearer " + account.accessKeySecret(), route, request);
                if (route.guard() == Guard.OPERATOR
                        || (route.guard() == Guard.KEY
                                && route.template().target().matches("/fn/\\w+"))) {
                    refusedAsOperator(account.basicAuthorization(), route, request);
                }
            }
        });
    }

    @Test
    void aTokenOpensNoFunctionButItsOwn() {
        walk((route, request) -> {
            if (route.guard() != Guard.KEY || !route.function().equals("send")) {
                refusedTo(owner.token, route, request);
            }
        });
    }

    @Test
    void theFrameworksOwnPathsCannotBeReachedHoweverTheyAreSpelled() {
        for (String path : List.of(
                "/send",
                "/fn/../send",
                "//send",
                "/internal/mns-account",
                "/console/../internal/mns-account",
                "/ADMIN/accounts")) {
            refused(owner.rightful(Guard.KEY, Request.of("POST", path, "{}")), 404, "NotFound");
        }
        for (String path : List.of(
                "/q/health/../metrics",
                "/q/health/%2e%2e/metrics",
                "/console/../admin/accounts",
                "//admin/accounts",
                "/%61dmin/accounts",
                "/q/openapi/../../admin/accounts",
                "/q/anything")) {
            refused(Request.of("GET", path), 401, "Unauthorized");
        }
    }

    private static Stream<Route> routes() {
        return Route.all().stream().flatMap(Route::forms);
    }

    /** Tries something on every route, which must leave the owner as it was. */
    private void walk(BiConsumer<Route, Request> attempt) {
        Map<String, String> values = new HashMap<>();
        Map<Route, Request> requests = new LinkedHashMap<>();
        routes().forEach(route -> requests.put(
                route, Tenant.fill(route.template(), name -> values.computeIfAbsent(name, owner::valueOf))));
        String before = owner.state();

        requests.forEach(attempt);

        assertThat(owner.state()).isEqualTo(before);
    }

    private void refusedTo(Account key, String code, Route route, Request request) {
        switch (route.guard()) {
            case PUBLIC -> {}
            case OPERATOR -> refused(with(key, route.guard(), request), 401, "Unauthorized");
            default -> refused(with(key, route.guard(), request), 403, code);
        }
    }

    private void refusedTo(String token, Route route, Request request) {
        switch (route.guard()) {
            case PUBLIC -> {}
            case SIGNATURE -> refused(with(token, request), 400, "MissingAuthorizationHeader");
            case KEY -> refused(with(token, request), 403, "AccessDenied");
            default -> refused(with(token, request), 401, "Unauthorized");
        }
    }

    /** The operator calls a function for the account that a header names. */
    private void refusedAsOperator(String authorization, Route route, Request request) {
        Request claim = request.with("Authorization", authorization).with("x-esclusa-account", owner.account.name());
        if (route.guard() == Guard.SIGNATURE
                || (route.guard() == Guard.KEY && !route.template().target().matches("/fn/\\w+"))) {
            refused(claim, 400, "InvalidAuthorizationHeader");
        } else if (route.guard() != Guard.PUBLIC) {
            refused(claim, 401, "Unauthorized");
        }
    }

    private void refused(Request request, int status, String code) {
        Reply reply = link.send(request);
        assertThat(reply.status()).as("%s gave %s", request, reply).isEqualTo(status);
        reply.expectError(status, code);
        // The holder of a token is told what it is good for.
        if (!request.target().contains(owner.token)) {
            showsNothingOfTheOwner(request, reply);
        }
    }

    /** A reply may repeat a name that the request gave. */
    private void showsNothingOfTheOwner(Request request, Reply reply) {
        String shown = reply.headers() + reply.body();
        assertThat(reply.status()).as("%s gave %s", request, reply).isLessThan(500);
        assertThat(Secrets.in(shown)).as("the secrets that %s got", request).isEmpty();
        Stream.of(
                        owner.account.name(),
                        owner.account.accessKeyId(),
                        Tenant.BODY,
                        "orders",
                        "sales",
                        "billing",
                        "800000")
                .filter(own -> !request.toString().contains(own))
                .map(own -> "\\b" + own + "\\b")
                .forEach(own -> assertThat(shown).as("the reply to %s", request).doesNotContainPattern(own));
    }

    private static Request with(Account key, Guard guard, Request request) {
        return guard == Guard.SIGNATURE
                ? SERVER.mns(key).signed(request)
                : request.with("Authorization", key.basicAuthorization());
    }

    private static Request with(String token, Request request) {
        String target = request.target() + (request.target().contains("?") ? "&" : "?") + "token=" + token;
        return new Request(request.method(), target, request.headers(), request.body());
    }
}
