package io.esclusa.blackbox.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Programs;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServer;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** The console in a real browser. */
@EnabledIf(value = "hasBrowser", disabledReason = "chromium and chromedriver are not both on the PATH")
class ConsoleIT {
    private static final String QUEUE = "orders";
    private static final String HTML = "<img/src=x/onerror=document.title=1><b>bold</b>";
    private static final String SEND = Json.of("{'queue':'%s','body':'x'}", QUEUE);

    private static Cluster cluster;
    private static Browser browser;

    private final Account account = cluster.newAccount();
    private final FunctionsClient functions = cluster.a().functions(account);
    private final String origin = cluster.a().endpoint().url();

    static boolean hasBrowser() {
        return Programs.expected("chromium", "chromedriver");
    }

    @BeforeAll
    static void start() {
        cluster = Cluster.start(
                1,
                launch -> launch.with("ESCLUSA_CONSUMPTION_MAX_COUNT", 3)
                        .with("ESCLUSA_CONSUMPTION_MIN_PATIENCE_SECONDS", 1));
        browser = new Browser();
    }

    @AfterAll
    static void stop() {
        cluster.close();
        browser.close();
    }

    @BeforeEach
    void signOut() {
        functions.createQueue(QUEUE);
        browser.open(origin + "/console/icon.svg");
        browser.run("sessionStorage.clear()");
        browser.open(origin + "/console");
    }

    @Test
    void aRuleAddedFromAnInterfacesRowBitesIsNamedAsTheCauseAndCanBeSwitchedOff() {
        functions.send(QUEUE, "x");
        signInAsOperator("applications", "&seconds=300");

        browser.clickInRow("SendMessage", "Add rule");
        browser.fill("Threshold in QPS", "0");
        browser.fill("Rule’s name", "not a name");
        browser.click("Save");
        browser.seeIn("//dialog", "letters, digits and hyphens");
        browser.fill("Rule’s name", "no-sends");
        browser.submit("Save");

        Reply refusal = functions.call("send", SEND).expect(429);
        assertThat(refusal.header("x-esclusa-rule")).isEqualTo("no-sends");
        browser.click("Overview");
        browser.seeInRow("no-sends", "Flow rule", "SendMessage on orders", "Edit rule");
        visit("overview", "&request=" + refusal.problem().requestId());
        browser.see("The policy flow-rule refused this request", "no-sends");

        visit("applications", "&seconds=300");
        browser.clickInRow("SendMessage", "Rule no-sends");
        browser.see("switched off");
        functions.call("send", SEND).expect(200);
    }

    @Test
    void anAccountOverItsQuotaSeesWhyAndAppliesAndTheOperatorApproves() {
        cluster.a().operator().capQuota(account, 1);
        AtomicBoolean flooding = new AtomicBoolean(true);
        try (Load load = new Load(4, cluster.a().endpoint())) {
            Future<Void> flood = load.runWhile(flooding::get, link -> link.sendAsync(functions.request("send", SEND)));
            signInAsAccount();
            browser.seeInRow("Over its quota of 1 TPS", "SendMessage on orders");
            browser.click("Apply for more");
            browser.fill("TPS", "777");
            browser.fill("Reason", HTML);
            browser.submit("Apply");
            flooding.set(false);
            Wait.of(flood);
        }
        browser.click("Sign out");

        signInAsOperator("quotas", "");
        browser.seeInRow("777", HTML, "Pending");
        browser.clickInRow("777", "Approve");
        browser.submit("Approve");

        browser.seeIn("//section[contains(@aria-label, 'Decided')]", "777", "In force");
        assertThat(functions.call("getQuota", "{}").expect(200).body()).contains("\"quotaInForce\":777");
        checkNoMarkupGotIn();
    }

    @Test
    void aMarkedConsumerShowsItsTriggerAndIsReleased() {
        String receive = Json.of("{'queue':'%s','consumerId':'hoarder'}", QUEUE);
        for (int message = 0; message < 3; message++) {
            functions.send(QUEUE, "x");
            assertThat(functions.messages("receive", receive)).hasSize(1);
        }
        signInAsOperator("consumers", "");
        browser.seeInRow("hoarder", "Marked by count");
        assertThat(consumers()).contains("\"throttled\":true");

        browser.clickInRow("hoarder", "Release");
        browser.submit("Release");

        browser.seeInRow("hoarder", "Healthy");
        assertThat(consumers()).contains("\"throttled\":false");
    }

    @Test
    void aQueueIsMadeFilledLookedAtAndPurgedAndItsDeadLettersGoBack() {
        signInAsOperator("queues", "");
        browser.click("Create queue");
        browser.fill("Name", "jobs");
        browser.fill("Dead-letter queue", QUEUE);
        browser.fill("Receives before a message goes there", "1");
        browser.submit("Create");
        browser.clickInRow("jobs", "Send");
        browser.fill("Body", HTML);
        browser.submit("Send");

        String handBack = "{'queue':'jobs','receiptHandle':'%s','visibilityTimeout':0}";
        functions
                .call(
                        "changeVisibility",
                        Json.of(handBack, functions.take("jobs").receiptHandle()))
                .expect(200);
        Wait.until("it is a dead letter", () -> !peek(QUEUE).isEmpty());
        browser.click(QUEUE);
        browser.see("Attributes");
        browser.click("Peek");
        browser.seeIn("//dialog", HTML, "queues/jobs");
        checkNoMarkupGotIn();
        browser.submit("Close");
        browser.click("Move dead letters back");
        browser.submit("Move back");
        assertThat(peek("jobs")).containsExactly(HTML);
        assertThat(peek(QUEUE)).isEmpty();

        visit("queues", "&name=jobs");
        browser.see("Queues / jobs");
        browser.click("Purge");
        browser.submit("Purge");
        browser.see("Removed 1 message.");
        assertThat(peek("jobs")).isEmpty();
    }

    @Test
    void aTopicIsMadeSubscribedToAndPublishedTo() {
        signInAsAccount();
        browser.click("Topics");
        browser.click("Create topic");
        browser.fill("Name", "news");
        browser.submit("Create");
        browser.click("news");
        browser.click("Subscribe");
        browser.fill("Name", "archive");
        browser.fill("Endpoint", "queues/" + QUEUE);
        browser.submit("Save");
        browser.click("Publish");
        browser.fill("Body", "extra");
        browser.submit("Publish");

        assertThat(functions.take(QUEUE).body()).contains("extra");
    }

    @Test
    void anAlertRuleIsAddedFiresAndIsInTheRecordOfChanges() {
        functions.send(QUEUE, "x");
        signInAsOperator("alerts", "");
        browser.click("New alert rule");
        browser.fill("Name", "any-use");
        browser.fill("Fires at or above", "0.000001");
        browser.fill("For at least, in seconds", "0");
        browser.submit("Save");
        functions.send(QUEUE, "x");

        browser.seeIn("//section[@aria-label='History']", "Firing", "any-use");
        browser.click("Changes");
        browser.seeInRow("Alert rule any-use", "Operator");
    }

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

    private void signInAsOperator(String page, String query) {
        browser.fill("Operator’s token", Launch.ADMIN_TOKEN);
        browser.click("Sign in");
        browser.see("Throttled");
        visit(page, query);
    }

    private void signInAsAccount() {
        browser.click("Account");
        browser.fill("Access key id", account.accessKeyId());
        browser.fill("Access key secret", account.accessKeySecret());
        browser.click("Sign in");
        browser.seeIn("//h1", account.name());
    }

    private void visit(String page, String query) {
        browser.open(origin + "/console/#/" + page + "?account=" + account.name() + query);
    }

    private static void checkNoMarkupGotIn() {
        assertThat(browser.run("return document.querySelectorAll('main img, dialog img, td b, dialog b, h1 b').length"))
                .isEqualTo(0L);
    }

    private List<String> peek(String queue) {
        return functions.messages("peek", Json.of("{'queue':'%s','maxMessages':16}", queue)).stream()
                .map(FunctionsClient.Message::body)
                .toList();
    }

    private String consumers() {
        return cluster.a()
                .operator()
                .succeed("GET", "/admin/accounts/" + account.name() + "/consumers", "")
                .body();
    }
}
