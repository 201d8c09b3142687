package io.esclusa.blackbox.throttle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.harness.WithQueue;
import org.junit.jupiter.api.Test;

class StoredBytesIT extends WithQueue {
    private static final String BODY = "x".repeat(1000);

    record Usage(long storedBytes) {}

    record Standing(Usage usage) {}

    @Test
    void aFullAccountIsRefusedSendsOnEveryInstanceUntilItsBacklogIsConsumed() {
        String path = "/admin/accounts/" + account.name();
        a.operator().succeed("PUT", path + "/quota", Json.of("{'tps':20000,'maxStoredBytes':5000}"));
        for (int i = 0; i < 5; i++) {
            functions.send(QUEUE, BODY);
        }

        send(a).expectError(403, "StorageLimitExceeded", "maxStoredBytes", "5000");
        b.mns(account).call(mns.sendRequest(QUEUE, BODY)).expectError(403, "StorageLimitExceeded", "maxStoredBytes");
        long stored = b.operator().call("GET", path + "/usage").as(Usage.class).storedBytes();
        assertThat(stored).isBetween(5000L, 5500L);
        assertThat(functions.call("getQuota", "{}").as(Standing.class).usage().storedBytes())
                .isEqualTo(stored);

        for (int i = 0; i < 5; i++) {
            functions.delete(QUEUE, functions.take(QUEUE).receiptHandle()).expect(200);
        }
        Wait.until("room on A", () -> send(a).status() == 200);
        Wait.until("room on B", () -> send(b).status() == 200);
        assertThat(mns.counts(QUEUE).active()).isEqualTo(2);
    }

    private Reply send(Instance instance) {
        return instance.functions(account).call("send", new FunctionsClient.Send(QUEUE, BODY));
    }
}
