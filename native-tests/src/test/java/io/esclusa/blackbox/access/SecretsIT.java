package io.esclusa.blackbox.access;

import static io.esclusa.blackbox.access.Talkative.DATABASE;
import static io.esclusa.blackbox.access.Talkative.RECEIVER;
import static io.esclusa.blackbox.access.Talkative.SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Receiver;
import io.esclusa.blackbox.harness.Wait;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Secrets are put to use, and then looked for wherever they should not be. */
class SecretsIT {
    private static Tenant tenant;

    /** A trigger, a subscription and an alert each call their URL and fail, which is when there is something to log. */
    @BeforeAll
    static void useEverySecret() {
        try (Receiver failing = new Receiver()) {
            failing.does(push -> push.answer(500));
            tenant = new Tenant(SERVER, failing);
            tenant.call("send", "{'queue':'invoices','body':'x'}");
            tenant.call("publish", "{'topic':'sales','body':'x'}");
            tenant.call("send", "{'queue':'dead','body':'x'}");
            for (String line : List.of(
                    "trigger billing in account " + tenant.account.name(),
                    "subscription hook",
                    "Alert rule " + tenant.account.name())) {
                Wait.until("the log has " + line, () -> SERVER.log().contains(line));
            }
            assertThat(failing.pushes())
                    .allMatch(push ->
                            tenant.url.endsWith(push.target()) && push.target().contains("?code="));
            tenant.call(
                    "putTrigger",
                    "{'trigger':'billing','queue':'invoices','url':'%s'}",
                    RECEIVER.url() + "/" + Secrets.next());
        }
    }

    @Test
    void aDumpOfTheDatabaseHasNone() {
        String dump = DATABASE.column("select tablename from pg_tables where schemaname = 'esclusa'").stream()
                .flatMap(table -> DATABASE.column("select t::text from esclusa." + table + " t").stream())
                .collect(Collectors.joining("\n"));

        assertThat(dump).contains(tenant.account.accessKeyId());
        assertThat(Secrets.in(dump)).isEmpty();
    }

    @Test
    void exportsMetricsAndRecordsHaveNone() {
        for (String target :
                List.of("/admin/manifest", "/q/metrics", "/admin/changes", "/admin/alerts", "/admin/alert-events")) {
            String shown = SERVER.operator().call("GET", target).expect(200).body();

            assertThat(Secrets.in(shown)).as(target).isEmpty();
        }
    }

    @Test
    void aSecretInTheWrongPlaceIsNeitherRepeatedNorLogged() {
        String secret = Secrets.next();
        String trigger = "{'trigger':'t','queue':'orders','url':'%s'}";
        for (Request request : List.of(
                Request.of(
                        "POST",
                        "/fn/putTrigger",
                        Json.of(trigger, RECEIVER.url().replace("//", "//user:" + secret + "@"))),
                Request.of("POST", "/fn/putTrigger", Json.of(trigger, RECEIVER.url() + "/#" + secret)),
                Request.of(
                        "POST",
                        "/fn/subscribe",
                        Json.of("{'topic':'sales','subscription':'s','endpoint':'ftp:%s'}", secret)),
                Request.of("POST", "/fn/send?token=" + secret + "%zz", "{}"))) {
            Reply reply = SERVER.endpoint()
                    .send(tenant.rightful(Route.Guard.KEY, request))
                    .expect(400);

            assertThat(Secrets.in(reply.body())).isEmpty();
        }

        assertThat(SERVER.log()).contains("POST /fn/putTrigger, account " + tenant.account.name());
        assertThat(Secrets.in(SERVER.log())).isEmpty();
    }

    @Test
    void itsOwnerCanReadAUrlBack() {
        assertThat(Secrets.in(tenant.call("getSubscription", "{'topic':'sales','subscription':'hook'}")
                        .body()))
                .hasSize(1);
    }
}
