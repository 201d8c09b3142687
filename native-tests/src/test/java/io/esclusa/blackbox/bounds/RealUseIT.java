package io.esclusa.blackbox.bounds;

import static io.esclusa.blackbox.bounds.Crowd.wire;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.bounds.Crowd.Member;
import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The bounds leave heavy use alone, with default settings and the heap that a JVM takes on a machine of 2 GiB. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RealUseIT {
    private final Database database = Database.fresh();

    @AutoClose
    private final Instance instance = Heap.of(512, database).start();

    private final Account account = instance.operator().newAccount();
    private final MnsClient mns = instance.mns(account);

    @Test
    void aThousandConnectionsSendTheLargestMessages() {
        mns.createQueue("large");

        try (Load load = new Load(1000, instance.endpoint())) {
            assertThat(load.send(2000, mns.sendRequest("large", "x".repeat(65_536))))
                    .hasSize(2000)
                    .allSatisfy(reply -> reply.expect(201));
        }
    }

    @Test
    void thousandsOfLongPollsWait() throws IOException {
        mns.createQueue("quiet");

        try (Crowd crowd = new Crowd(instance.endpoint())) {
            crowd.join(4000, wire(mns.receiveRequest("quiet", 30)));

            Wait.until("all wait", () -> Heap.gauge(instance, "esclusa_waiting_calls{in=\"poll\"") == 4000);
        }
    }

    @Test
    void pipelinedRequestsAreAllAnsweredInOrder() throws IOException {
        mns.createQueue("pipelined");
        String pair = wire(mns.sendRequest("pipelined", "x".repeat(500))) + wire(Request.of("GET", "/nothing"));

        try (Crowd crowd = new Crowd(instance.endpoint())) {
            Member client = crowd.join(pair.repeat(50) + wire(Request.of("GET", "/console")));

            assertThat(Pattern.compile("HTTP/1.1 (\\d+)")
                            .matcher(client.hear("HTTP/1.1 308"))
                            .results()
                            .map(status -> status.group(1))
                            .collect(Collectors.joining(" ")))
                    .isEqualTo("201 404 ".repeat(50) + "308");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "usage/queues?account=%s",
                "alerts?account=%s",
                "quota-applications?account=%s",
                "accounts/%s/consumers",
                "accounts/%s/guard"
            })
    void anAccountReadsItsFiguresWhileTheOperatorsConnectionIsTaken(String target) {
        Request read = Request.of("GET", "/admin/" + target.formatted(account.name()))
                .with("Authorization", account.basicAuthorization());
        instance.endpoint().send(read).expect(200);

        Future<Reply> operators = database.whileLocking("esclusa.change", () -> {
            Future<Reply> blocked = instance.endpoint()
                    .sendAsync(
                            Request.of("GET", "/admin/changes").with("Authorization", "Bearer " + Launch.ADMIN_TOKEN));
            Wait.until(
                    "the operator's call waits",
                    () -> database.number(
                                    "select count(*) from pg_locks where not granted and relation = 'esclusa.change'::regclass")
                            > 0);
            instance.endpoint().send(read).expect(200);
            return blocked;
        });

        // Had the read waited for that connection, this call would have timed out first.
        Wait.of(operators).expect(200);
    }
}
