package io.esclusa.blackbox.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.http.HttpServer;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** What other people's text, other sites and other accounts cannot do to the console. */
@EnabledIf(value = "hasBrowser", disabledReason = InBrowser.NO_BROWSER)
class ConsoleSafetyIT extends InBrowser {
    @Test
    void namesFullOfHtmlStayText() {
        functions
                .call("admit", Json.of("{'application':'shop','interface':'%s'}", HTML))
                .expect(200);
        signInAsOperator("applications", "&seconds=300&application=shop");
        browser.seeInRow(HTML, "Add rule");
        checkNoMarkupGotIn();

        visit("queues", "&name=" + HTML);
        browser.see("no such queue", HTML);
        checkNoMarkupGotIn();
        assertThat(browser.run("try { document.body.innerHTML = '<b>x</b>' } catch (e) { return e.name }"))
                .isEqualTo("TypeError");
    }

    @Test
    void anotherSiteCanNeitherPostAsTheOperatorNorFrameTheConsole() {
        functions.send(QUEUE, "kept");
        signInAsOperator("queues", "");
        String keys = "/admin/accounts/" + account.name() + "/keys";
        String keysBefore = cluster.a().operator().succeed("GET", keys, "").body();
        String page = """
                <iframe src="ORIGIN/console/"></iframe>
                <form method="post" action="ORIGINKEYS"><button>Win a prize</button></form>
                <script>Promise.allSettled([
                  fetch("ORIGINKEYS", {method: "POST", mode: "no-cors", credentials: "include"}),
                  fetch("ORIGIN/fn/purgeQueue", {method: "POST", credentials: "include", body: '{"queue":"orders"}',
                                                 headers: {"x-esclusa-account": "ACCOUNT"}}),
                ]).then((all) => document.body.append(all.map((one) => one.status).join(" ")))</script>
                """.replace("ORIGIN", origin).replace("KEYS", keys).replace("ACCOUNT", account.name());
        HttpServer other = Wait.of(Endpoint.VERTX
                .createHttpServer()
                .requestHandler(request -> request.response()
                        .putHeader("Content-Type", "text/html")
                        .end(page))
                .listen(0, Ports.LOOPBACK));
        try {
            browser.open(new Endpoint(other.actualPort()).url());
            browser.see(" rejected");
            assertThat(browser.textOfFrame()).doesNotContain("Esclusa");
            browser.click("Win a prize");
            browser.see("Unauthorized");
        } finally {
            Wait.of(other.close());
        }

        assertThat(cluster.a().operator().succeed("GET", keys, "").body()).isEqualTo(keysBefore);
        assertThat(peek(QUEUE)).containsExactly("kept");
        visit("queues", "");
        browser.see("Sign out");
        assertThat(browser.cookies()).isZero();
    }

    @Test
    void anAccountSeesOnlyItsOwnOnEveryPageWhateverTheAddressSays() {
        Account neighbour = cluster.newAccount();
        cluster.a().functions(neighbour).createQueue("secrets");
        signInAsAccount();

        for (String page : List.of("Topics", "Applications", "Consumers", "Quotas", "Alerts", "Queues")) {
            browser.open(origin + "/console/#/" + page.toLowerCase(Locale.ROOT) + "?account=" + neighbour.name());
            browser.seeIn("//h1", page);
            assertThat(browser.text("//body")).doesNotContain("secrets", neighbour.name(), "Changes");
        }
        browser.see(QUEUE);

        cluster.a()
                .operator()
                .succeed("DELETE", "/admin/accounts/" + account.name() + "/keys/" + account.accessKeyId(), "");
        browser.see("Sign in");
    }
}
