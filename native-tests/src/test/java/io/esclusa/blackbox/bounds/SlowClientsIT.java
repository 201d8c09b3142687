package io.esclusa.blackbox.bounds;

import static io.esclusa.blackbox.bounds.Crowd.allButTheLastByte;
import static io.esclusa.blackbox.bounds.Crowd.wire;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.bounds.Crowd.Member;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Wait;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SlowClientsIT {
    @Test
    void aSlowTransferIsCutOffButNeitherAnIdleConnectionNorALongPoll() throws IOException {
        try (Instance instance = Launch.on(Database.fresh())
                        .with("ESCLUSA_CLIENT_TRANSFER_SECONDS", 3)
                        .start();
                Crowd crowd = new Crowd(instance.endpoint())) {
            MnsClient mns = instance.mns(instance.operator().newAccount());
            mns.createQueue("quiet");
            mns.createQueue("full");
            mns.send("full", "&".repeat(65_536));
            String missing = wire(Request.of("GET", "/nothing"));
            Member idle = crowd.join(missing);
            idle.hear("404");
            Member poll = crowd.join(wire(mns.receiveRequest("quiet", 30)));

            Member deaf = crowd.join(wire(mns.signed(Request.of("GET", "/queues/full/messages?peekonly=true")))
                    .repeat(100));
            Member body = crowd.join(allButTheLastByte(mns.sendRequest("quiet", "never")));
            Member head = crowd.join("GET /queues HTTP/1.1\r\nTrickle: ");
            Wait.until("the trickle is cut off", () -> {
                head.send("x");
                return head.isCutOff();
            });

            assertThat(body.hear("took too long")).startsWith("HTTP/1.1 408");
            Wait.until("the one that does not read is cut off", () -> Heap.used(instance, "transfer_bytes") == 0);
            Wait.until("it notices", deaf::isCutOff);
            idle.send(wire(Request.of("GET", "/console")));
            idle.hear("308");
            mns.send("quiet", "at last");
            poll.hear("at last");
        }
    }
}
