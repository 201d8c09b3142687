package io.esclusa.blackbox.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Programs;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** A browser and an instance for each class. Each test starts at the sign-in page, with a new account and its queue. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InBrowser {
    static final String NO_BROWSER = "chromium and chromedriver are not both on the PATH";
    static final String QUEUE = "orders";
    static final String HTML = "<img/src=x/onerror=document.title=1><b>bold</b>";

    Cluster cluster;
    Browser browser;
    String origin;
    Account account;
    FunctionsClient functions;

    static boolean hasBrowser() {
        return Programs.expected("chromium", "chromedriver");
    }

    @BeforeAll
    void start() {
        cluster = Cluster.start(
                1,
                launch -> launch.with("ESCLUSA_CONSUMPTION_MAX_COUNT", 3)
                        .with("ESCLUSA_CONSUMPTION_MIN_PATIENCE_SECONDS", 1));
        origin = cluster.a().endpoint().url();
        browser = new Browser();
    }

    @AfterAll
    void stop() {
        cluster.close();
        browser.close();
    }

    @BeforeEach
    void signOut() {
        account = cluster.newAccount();
        functions = cluster.a().functions(account);
        functions.createQueue(QUEUE);
        browser.open(origin + "/console/icon.svg");
        browser.run("sessionStorage.clear()");
        browser.open(origin + "/console");
    }

    void signInAsOperator(String page, String query) {
        browser.fill("Operator’s token", Launch.ADMIN_TOKEN);
        browser.click("Sign in");
        browser.see("Throttled");
        visit(page, query);
    }

    void signInAsAccount() {
        browser.click("Account");
        browser.fill("Access key id", account.accessKeyId());
        browser.fill("Access key secret", account.accessKeySecret());
        browser.click("Sign in");
        browser.seeIn("//h1", account.name());
    }

    void visit(String page, String query) {
        browser.open(origin + "/console/#/" + page + "?account=" + account.name() + query);
    }

    void checkNoMarkupGotIn() {
        assertThat(browser.run("return document.querySelectorAll('main img, dialog img, td b, dialog b, h1 b').length"))
                .isEqualTo(0L);
    }

    List<String> peek(String queue) {
        return functions.messages("peek", Json.of("{'queue':'%s','maxMessages':16}", queue)).stream()
                .map(FunctionsClient.Message::body)
                .toList();
    }
}
