package io.esclusa.blackbox.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.FunctionsClient.Message;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.WithQueue;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageFunctionsIT extends WithQueue {
    private record Result(String messageId, String receiptHandle, String code) {}

    private record Results(List<Result> results) {}

    private record Failures(List<Result> failed) {}

    @Test
    void aMessageIsSentPeekedReceivedAndDeleted() {
        String id = functions.send(QUEUE, "hello");
        List<Message> peeked = functions.messages("peek", Json.of("{'queue':'orders'}"));

        List<Message> received = functions.messages("receive", Json.of("{'queue':'orders','consumerId':'worker-1'}"));

        assertThat(peeked)
                .singleElement()
                .extracting(Message::messageId, Message::receiptHandle)
                .containsExactly(id, null);
        assertThat(received)
                .singleElement()
                .extracting(Message::messageId, Message::body, Message::dequeueCount)
                .containsExactly(id, "hello", 1);
        assertThat(functions
                        .delete(QUEUE, received.get(0).receiptHandle())
                        .expect(200)
                        .body())
                .isEqualTo("{}");
        functions.delete(QUEUE, received.get(0).receiptHandle()).expectError(404, "MessageNotExist");
        assertThat(functions.receive(QUEUE, 0)).isEmpty();
    }

    @Test
    void aBatchAnswersInOrderAndABadEntryStopsNoOther() {
        List<Result> results = functions
                .call(
                        "batchSend",
                        Json.of(
                                "{'queue':'orders','messages':[{'body':'low','priority':9},{'body':'bad','priority':17},{'body':'high','priority':2},{'body':'late','delaySeconds':600}]}"))
                .expect(200)
                .as(Results.class)
                .results();

        List<Message> received = functions.batchReceive(QUEUE, 16);

        assertThat(results).map(Result::code).containsExactly(null, "InvalidArgument", null, null);
        assertThat(received)
                .map(Message::messageId)
                .containsExactly(results.get(2).messageId(), results.get(0).messageId());
        assertThat(received).map(Message::priority).containsExactly(2, 9);
        assertThat(mns.counts(QUEUE)).isEqualTo(new MnsClient.Counts(0, 2, 1));
    }

    @Test
    void aBatchDeleteListsOnlyWhatFailed() {
        IntStream.range(0, 3).forEach(i -> functions.send(QUEUE, "hi"));
        List<Message> received = functions.batchReceive(QUEUE, 2);

        Reply reply = functions.call(
                "batchDelete",
                Json.of(
                        "{'queue':'orders','receiptHandles':['%s','garbled','%s']}",
                        received.get(0).receiptHandle(), received.get(1).receiptHandle()));

        assertThat(reply.expect(200).as(Failures.class).failed())
                .containsExactly(new Result(null, "garbled", "ReceiptHandleError"));
        assertThat(mns.counts(QUEUE)).isEqualTo(new MnsClient.Counts(1, 0, 0));
    }

    @Test
    void aDelayedMessageIsReleasedByChangingItsVisibility() {
        Result sent = functions
                .call("send", Json.of("{'queue':'orders','body':'late','delaySeconds':600}"))
                .expect(200)
                .as(Result.class);
        assertThat(functions.receive(QUEUE, 0)).isEmpty();

        functions
                .call(
                        "changeVisibility",
                        Json.of("{'queue':'orders','receiptHandle':'%s','visibilityTimeout':0}", sent.receiptHandle()))
                .expect(200);

        assertThat(functions.receive(QUEUE, 0)).map(Message::messageId).contains(sent.messageId());
    }

    @Test
    void propertiesKeepTheirTypesAndDigitsInBothInterfaces() {
        String properties =
                Json.of("{'text':'año <&>','price':12345678901234567890.10,'paid':true,'raw':{'base64':'AAH/'}}");
        functions
                .call("send", Json.of("{'queue':'orders','body':'hi','properties':%s}", properties))
                .expect(200);

        assertThat(functions.call("peek", Json.of("{'queue':'orders'}")).body())
                .contains(Json.of("'properties':%s", properties));
        assertThat(mns.take(QUEUE).child("UserProperties").children())
                .map(property -> property.text("Type") + " " + property.text("Name") + "=" + property.text("Value"))
                .containsExactly(
                        "STRING text=año <&>",
                        "NUMBER price=12345678901234567890.10",
                        "BOOLEAN paid=true",
                        "BINARY raw=AAH/");
    }

    @Test
    void aReceiptFromOneInterfaceWorksInTheOtherOnAnotherInstance() {
        functions.send(QUEUE, "one");
        functions.send(QUEUE, "two");

        b.mns(account).delete(QUEUE, functions.take(QUEUE).receiptHandle()).expect(204);
        b.functions(account)
                .delete(QUEUE, mns.take(QUEUE).text("ReceiptHandle"))
                .expect(200);

        assertThat(mns.counts(QUEUE)).isEqualTo(MnsClient.Counts.NONE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/x-www-form-urlencoded", "text/plain", "application/json; charset=UTF-8"})
    void theContentTypeThatAPlainCurlSendsJustWorks(String contentType) {
        Request send = functions.request("send", new FunctionsClient.Send(QUEUE, "100% a+b=é&c"));

        a.endpoint()
                .send(send.with("Content-Type", contentType).with("Accept", "*/*"))
                .expect(200);

        assertThat(functions.take(QUEUE).body()).isEqualTo("100% a+b=é&c");
    }
}
