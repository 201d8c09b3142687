package io.esclusa.blackbox.push;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Receiver;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pushes where nothing runs in the background, as on a platform that freezes instances. */
class PushWithoutTimersIT {

    @Test
    void maintainPushesWhatIsDueEvenAfterAnInstanceWasKilledInMidPush() {
        try (Receiver receiver = new Receiver();
                Cluster cluster = Cluster.start(
                        1, launch -> Receiver.allowed(launch).with("ESCLUSA_MAINTENANCE_INTERVAL_MILLIS", 0))) {
            Instance instance = cluster.a();
            Account account = cluster.newAccount();
            FunctionsClient functions = instance.functions(account);
            functions.createQueue("orders");
            functions
                    .call(
                            "putTrigger",
                            Json.of(
                                    "{'trigger':'t','queue':'orders','url':'%s','contentType':'text/plain','concurrency':2}",
                                    receiver.url()))
                    .expect(200);
            functions.call("createTopic", Json.of("{'topic':'news'}")).expect(200);
            functions
                    .call(
                            "subscribe",
                            Json.of(
                                    "{'topic':'news','subscription':'s','endpoint':'%s','notifyContentFormat':'SIMPLIFIED'}",
                                    receiver.url()))
                    .expect(200);
            List.of("q1", "q2", "q3").forEach(body -> functions.send("orders", body));
            functions.call("publish", Json.of("{'topic':'news','body':'t1'}")).expect(200);
            // Makes the signing key, which on a busy machine could outlast a push's timeout.
            instance.endpoint().send(Request.of("GET", "/push/certificate.pem")).expect(200);
            assertThat(receiver.pushes()).isEmpty();

            receiver.does(push -> {});
            instance.endpoint().sendAsync(functions.request("maintain", "{}"));
            receiver.awaitPushes(3);
            instance.kill();

            receiver.does(push -> push.answer(200));
            instance.restart();
            int before = receiver.pushes().size();
            cluster.database().advanceClock(Duration.ofMinutes(1));
            String answer = functions.call("maintain", "{}").expect(200).body();

            assertThat(answer)
                    .as("what the caller learns of a pass over all accounts")
                    .isEqualTo("{}");
            assertThat(receiver.pushes().stream().skip(before).map(Receiver.Push::body))
                    .containsExactlyInAnyOrder("q1", "q2", "q3", "t1");
            assertThat(instance.mns(account).counts("orders")).isEqualTo(MnsClient.Counts.NONE);
        }
    }
}
