package io.esclusa.blackbox.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Unchanged;
import io.vertx.core.buffer.Buffer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad call of a function gets the protocol's error, which names the field and its bounds. */
class BadCallsIT extends Unchanged {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            send             | {'queue':'orders','body':'x','delaySeconds':604801}         | delaySeconds           | 0 and 604800
            send             | {'queue':'orders','body':'x','priority':17}                 | priority               | 1 and 16
            send             | {'queue':'orders','body':'x','priority':'high'}             | priority               | whole number
            send             | {'queue':'orders','body':'x','priority':1.5}                | priority               | whole number
            send             | {'queue':'orders','body':'x','priority':99999999999}        | priority               | range
            send             | {'queue':'orders','body':''}                                | body                   | 1 and 65536
            send             | {'queue':'orders','body':{'a':1}}                           | body                   | string
            send             | {'queue':'orders'}                                          | body                   | required
            send             | {'queue':null,'body':'x'}                                   | queue                  | required
            send             | {'queue':'orders','body':'x','dealySeconds':5}              | dealySeconds           | delaySeconds
            send             | {'queue':'orders','body':'x','properties':{'a':[1]}}        | properties.a           | string
            send             | {'queue':'orders','body':'x','messageGroupId':'g'}          | messageGroupId         | FIFO
            batchSend        | {'queue':'orders','messages':[]}                            | messages               | 1 and 16
            batchSend        | {'queue':'orders','messages':[{'body':'x'},null]}           | messages[1]            | required
            receive          | {'queue':'orders','waitSeconds':31}                         | waitSeconds            | 0 and 30
            batchReceive     | {'queue':'orders','maxMessages':17}                         | maxMessages            | 1 and 16
            peek             | {'queue':'orders','maxMessages':0}                          | maxMessages            | 1 and 16
            delete           | {'queue':'orders'}                                          | receiptHandle          | required
            batchDelete      | {'queue':'orders','receiptHandles':[]}                      | receipt                | 1 and 16
            changeVisibility | {'queue':'orders','receiptHandle':'x','visibilityTimeout':-1} | visibilityTimeout    | 0 and 43200
            createQueue      | {'queue':'new','visibilityTimeout':0}                       | visibilityTimeout      | 1 and 43200
            createQueue      | {'queue':'new','queueType':'fifo'}                          | queueType              | FIFO
            updateQueue      | {'queue':'orders','delaySeconds':5,'maximumMessageSize':1}  | maximumMessageSize     | 1024 and 65536
            listQueues       | {'pageSize':1001}                                           | pageSize               | 1 and 1000
            """)
    void aBadField(String function, String request, String field, String rule) {
        call(function, request).expectError(400, "InvalidArgument", field, rule);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "not json",
                "{'queue':'orders','body':'cut off",
                "{'queue':'orders','body':'a'}{}",
                "{'queue':'orders','body':'a','body':'b'}"
            })
    void aBodyThatIsNotOneJsonObject(String body) {
        call("send", body).expectError(400, "InvalidArgument");
    }

    @Test
    void bytesThatAreNotUtf8() {
        Request send = functions.request("send", "");
        Buffer latin1 = Buffer.buffer(Json.of("{'queue':'orders','body':'año'}"), "ISO-8859-1");

        a.endpoint()
                .send(new Request("POST", send.target(), send.headers(), latin1))
                .expectError(400, "InvalidArgument", "UTF-8");
    }

    @ParameterizedTest
    @ValueSource(ints = {65_537, 12_000_000})
    void anOversizedBody(int size) {
        call("send", "{'queue':'orders','body':'" + "x".repeat(size) + "'}")
                .expectError(400, "InvalidArgument", "bytes");
    }

    @Test
    void aBadOrMissingQueue() {
        call("createQueue", "{'queue':'under_score'}").expectError(400, "InvalidQueueName");
        call("createQueue", "{'queue':''}").expectError(400, "QueueNameLengthError", "1 to 120");
        call("send", "{'queue':'missing','body':'x'}").expectError(404, "QueueNotExist");
    }

    @Test
    void aCallWithoutTheRightKey() {
        Request send = functions.request("send", new FunctionsClient.Send(QUEUE, "hi"));
        Function<String, Reply> as = authorization -> a.endpoint().send(send.with("Authorization", authorization));

        a.endpoint().send(send.without("Authorization")).expectError(400, "MissingAuthorizationHeader");
        as.apply("Basic ***").expectError(400, "InvalidAuthorizationHeader");
        as.apply("Bearer " + Launch.ADMIN_TOKEN).expectError(400, "InvalidAuthorizationHeader");
        as.apply(new Account("", "unknown", account.accessKeySecret()).basicAuthorization())
                .expectError(403, "InvalidAccessKeyId");
        as.apply(new Account("", account.accessKeyId(), "wrong").basicAuthorization())
                .expectError(403, "SignatureDoesNotMatch");
    }

    @Test
    void aFunctionIsReachedOnlyByPostUnderFn() {
        Request send = functions.request("send", new FunctionsClient.Send(QUEUE, "hi"));

        a.endpoint()
                .send(new Request("POST", "/send", send.headers(), send.body()))
                .expect(404);
        a.endpoint()
                .send(new Request("GET", send.target(), send.headers(), send.body()))
                .expect(405);
        call("sned", "{}").expectError(404, "NotFound", "send");
    }

    @Test
    void whatAClientSendsStaysOutOfTheLog() {
        call("send", "{'queue':'orders','body':a-private-remark").expect(400);

        assertThat(a.log())
                .doesNotContain("private-remark", account.accessKeySecret(), Launch.ADMIN_TOKEN, Launch.MASTER_KEY);
    }

    private Reply call(String function, String singleQuoted) {
        return a.endpoint().send(functions.request(function, Json.of(singleQuoted)));
    }
}
