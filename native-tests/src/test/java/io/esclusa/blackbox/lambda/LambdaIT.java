package io.esclusa.blackbox.lambda;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Receiver;
import io.esclusa.blackbox.harness.Wait;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@code esclusa lambda}, reached through a runtime API alone. */
class LambdaIT {
    private static final String QUEUE = "orders";
    private static final String TICK =
            Json.of("{'version':'0','detail-type':'Scheduled Event','source':'aws.events','detail':{}}");

    private static final LocalLambda LAMBDA = new LocalLambda();
    private static Database database;
    private static Instance instance;

    private final OperatorClient operator = new OperatorClient(LAMBDA.endpoint(), Launch.ADMIN_TOKEN);
    private final Account account = operator.newAccount();
    private final FunctionsClient functions = new FunctionsClient(LAMBDA.endpoint(), account);
    private final MnsClient mns = new MnsClient(LAMBDA.endpoint(), account);

    record Report(long lapsed, long pushed) {}

    record Failure(String errorType, String errorMessage) {}

    record Response(int statusCode, String body, boolean isBase64Encoded) {}

    @BeforeAll
    static void start() {
        LAMBDA.start(0);
        database = Database.fresh();
        instance = Receiver.allowed(launch())
                .with("AWS_LAMBDA_RUNTIME_API", LAMBDA.address())
                .spawn();
        LAMBDA.endpoint().send(Request.of("GET", "/q/health/ready")).expect(200);
    }

    @AfterAll
    static void stop() throws IOException {
        instance.close();
        LAMBDA.close();
    }

    @Test
    void functionsSendReceiveAndDelete() {
        functions.createQueue(QUEUE);
        String id = functions.send(QUEUE, "grüß 😀");
        FunctionsClient.Message message = functions.take(QUEUE);
        assertThat(message.messageId()).isEqualTo(id);
        assertThat(message.body()).isEqualTo("grüß 😀");
        functions.delete(QUEUE, message.receiptHandle()).expect(200);
        assertThat(mns.counts(QUEUE)).isEqualTo(MnsClient.Counts.NONE);
    }

    @Test
    void signedMnsCallsKeepTheirQueryAndHost() {
        assertThat(mns.createQueue(QUEUE).header("Location"))
                .isEqualTo(LAMBDA.endpoint().url() + "/queues/" + QUEUE);
        mns.send(QUEUE, "<é>");
        Xml message = mns.take(QUEUE);
        assertThat(message.text("MessageBody")).isEqualTo("<é>");
        mns.delete(QUEUE, message.text("ReceiptHandle")).expect(204);
        new MnsClient(LAMBDA.endpoint(), new Account(account.name(), account.accessKeyId(), "wrong"))
                .receive(QUEUE, 0)
                .expectError(403, "SignatureDoesNotMatch");
    }

    @Test
    void aThrottledCallGetsThe429WithItsHeaders() {
        operator.capQuota(account, 1);
        Reply refused = Wait.until(
                "a call is refused", () -> functions.call("listQueues", "{}"), reply -> reply.status() != 200);
        refused.expectError(429, "TooManyRequests");
        assertThat(refused.header("Retry-After")).matches("[1-9]\\d*");
        assertThat(refused.header("x-esclusa-throttle")).isEqualTo("quota");
    }

    @Test
    void aFunctionUrlsEventWithBinaryDataReachesAQueue() {
        functions.createQueue(QUEUE);
        String token = UUID.randomUUID().toString();
        operator.succeed(
                "PUT",
                "/admin/accounts/" + account.name() + "/tokens/source",
                Json.of("{'function':'send','queue':'%s','token':'%s'}", QUEUE, token));
        String event = Json.of("""
                {'version':'2.0','routeKey':'$default','rawPath':'/events/%s','rawQueryString':'token=%s',
                 'headers':{'host':'f.example','content-type':'image/png','content-length':'3','ce-specversion':'1.0',
                            'ce-id':'1','ce-source':'camera','ce-type':'photo','ce-subject':'€'},
                 'requestContext':{'stage':'$default','http':{'method':'POST','protocol':'HTTP/1.1'}},
                 'body':'AP/+','isBase64Encoded':true}""", QUEUE, token);

        assertThat(LAMBDA.invoke(event).expect(200).as(Response.class)).isEqualTo(new Response(202, "", true));
        assertThat(functions.take(QUEUE).body()).contains(Json.of("'data_base64':'AP/+'"), Json.of("'subject':'€'"));
    }

    @Test
    void housekeepingWaitsForTheTimersEvent() {
        functions
                .call("createQueue", Json.of("{'queue':'%s','visibilityTimeout':1}", QUEUE))
                .expect(200);
        functions.send(QUEUE, "x");
        functions.take(QUEUE);
        database.advanceClock(Duration.ofSeconds(2));

        assertThat(LAMBDA.invoke(TICK).expect(200).as(Report.class).lapsed()).isPositive();
    }

    @Test
    void theTimersEventDeliversDuePushesBeforeItIsAnswered() {
        try (Receiver receiver = new Receiver()) {
            functions.createQueue(QUEUE);
            functions
                    .call("putTrigger", Json.of("{'trigger':'t','queue':'%s','url':'%s'}", QUEUE, receiver.url()))
                    .expect(200);
            String id = functions.send(QUEUE, "x");

            assertThat(LAMBDA.invoke(TICK).expect(200).as(Report.class).pushed())
                    .isEqualTo(1);
            assertThat(receiver.pushes())
                    .extracting(push -> push.header("ce-id"))
                    .containsExactly(id);
        }
    }

    @Test
    void anEventOfAnotherKindFailsItsOwnInvocationOnly() {
        for (String event : List.of(Json.of("{'Records':[]}"), "[1]", "{")) {
            assertThat(LAMBDA.invoke(event).expect(500).as(Failure.class).errorType())
                    .isEqualTo("InvalidArgument");
        }
        functions.createQueue(QUEUE);
    }

    @Test
    void itSaysWhatItLacks() {
        assertRefused(launch(), "AWS_LAMBDA_RUNTIME_API");
        assertRefused(
                launch().with("AWS_LAMBDA_RUNTIME_API", LAMBDA.address()).without("ESCLUSA_DB_URL"), "ESCLUSA_DB_URL");
    }

    private static void assertRefused(Launch launch, String variable) {
        try (Instance refused = launch.spawn()) {
            assertThat(refused.awaitExit()).isEqualTo(1);
            assertThat(refused.log()).contains(variable);
        }
    }

    private static Launch launch() {
        return Launch.on(database).running(Product.command("lambda"));
    }
}
