package io.esclusa.blackbox.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Receiver;
import io.esclusa.blackbox.harness.Wait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** No request gets a 500. With {@code -Desclusa.damage.each=100000}, all the damage is tried, and not a sample of it. */
class DamagedRequestsIT {
    private static final int EACH = Integer.getInteger("esclusa.damage.each", 20);
    private static final long SEED = Long.getLong("esclusa.damage.seed", 1);

    private static Receiver receiver;
    private static Instance server;

    private final Damage damage = new Damage(SEED);
    private final Link link = server.endpoint().connect();
    private final List<String> faults = new ArrayList<>();
    private final Map<Integer, Integer> countByStatus = new TreeMap<>();

    @BeforeAll
    static void start() {
        receiver = new Receiver();
        server = Receiver.allowed(Launch.on(Database.fresh()))
                .with("ESCLUSA_HOLD_MAX_MILLIS", 0)
                .start();
    }

    /** What was accepted must not trip the housekeeping or the figures later. */
    @AfterAll
    static void stop() {
        try (Instance stopping = server) {
            new Tenant(stopping, receiver).call("maintain", "{}");
            stopping.operator().call("GET", "/q/metrics").expect(200);
            stopping.operator().call("GET", "/admin/manifest").expect(200);
            assertThat(stopping.log()
                            .lines()
                            .filter(line -> line.contains(" ERROR "))
                            .limit(10))
                    .isEmpty();
        } finally {
            receiver.close();
        }
    }

    @AfterEach
    void noneWasTheServersFault() {
        link.close();

        assertThat(faults).isEmpty();
    }

    @Test
    void aDamagedTargetHeaderOrBodyIsServedOrRefused() {
        Tenant tenant = new Tenant(server, receiver);
        for (Route route : Route.all()) {
            Tenant caller = tenant;
            Map<String, String> values = new HashMap<>();
            for (Request damaged :
                    damage.to(route.template()).stream().limit(EACH).toList()) {
                send(caller.rightful(
                        route.guard(), Tenant.fill(damaged, name -> values.computeIfAbsent(name, caller::valueOf))));
            }
            // Damage can turn a harmless change into one that later routes would feel.
            tenant = route.template().method().equals("GET") ? tenant : new Tenant(server, receiver);
        }

        System.out.println("Damaged requests by status: " + countByStatus);
        assertThat(countByStatus).containsKeys(200, 400);
    }

    @Test
    void aDamagedCredentialOrDateIsServedOrRefused() {
        Tenant tenant = new Tenant(server, receiver);
        Request signed = tenant.rightful(Route.Guard.SIGNATURE, Request.of("GET", "/queues"));
        Request function = Request.of("POST", "/fn/getQuota");
        String v4 = "MNS4-HMAC-SHA256 Credential=%s/20300131/cn-hangzhou/mns/aliyun_v4_request,Signature=00";
        Stream.of(
                        damage.toHeader(signed, "Authorization"),
                        damage.toHeader(signed, "Date"),
                        damage.toHeader(
                                signed.with("Authorization", v4.formatted(tenant.account.accessKeyId())),
                                "Authorization"),
                        damage.toHeader(signed.with("Forwarded", "host=a:1;proto=https"), "Forwarded"),
                        damage.toHeader(tenant.rightful(Route.Guard.KEY, function), "Authorization"),
                        damage.toHeader(
                                tenant.rightful(Route.Guard.OPERATOR, function).with("x-esclusa-account", "default"),
                                "x-esclusa-account"),
                        damage.to(Request.of("POST", "/fn/send?token=" + tenant.token)),
                        damage.toHeader(
                                tenant.rightful(Route.Guard.OPERATOR, Request.of("GET", "/admin/cluster")),
                                "Authorization"))
                .flatMap(List::stream)
                .forEach(this::send);

        assertThat(countByStatus).containsKeys(400, 401, 403);
    }

    @Test
    void aKeyIdThatTheDatabaseCouldNotHoldIsUnknown() {
        Tenant tenant = new Tenant(server, receiver);
        Request revoke = tenant.fill(Request.of("DELETE", "/admin/accounts/{account}/keys/%00"));

        link.send(tenant.rightful(Route.Guard.OPERATOR, revoke)).expectError(404, "AccessKeyNotExist");
    }

    /** A busy machine may cause a 503, which passes. One that the request causes does not. */
    private void send(Request request) {
        Reply reply = Wait.until(
                "the server has time for " + request, () -> link.send(request), answer -> answer.status() != 503);
        countByStatus.merge(reply.status(), 1, Integer::sum);
        // In MNS, 500 is also the status of a batch that lists some of its messages as refused.
        if (reply.status() >= 500 && !reply.body().contains("<ErrorCode>InvalidArgument<")) {
            faults.add("%s %.200s %.200s %.400s: %s"
                    .formatted(request.method(), request.target(), request.headers(), request.body(), reply));
        }
    }
}
