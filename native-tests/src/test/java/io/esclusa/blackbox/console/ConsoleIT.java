package io.esclusa.blackbox.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** What people do in the console. */
@EnabledIf(value = "hasBrowser", disabledReason = InBrowser.NO_BROWSER)
class ConsoleIT extends InBrowser {
    private static final String SEND = Json.of("{'queue':'%s','body':'x'}", QUEUE);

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

    private String consumers() {
        return cluster.a()
                .operator()
                .succeed("GET", "/admin/accounts/" + account.name() + "/consumers", "")
                .body();
    }
}
