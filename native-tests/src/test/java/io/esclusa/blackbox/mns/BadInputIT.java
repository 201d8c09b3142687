package io.esclusa.blackbox.mns;

import static io.esclusa.blackbox.client.MnsClient.message;
import static io.esclusa.blackbox.client.Xml.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Unchanged;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input gets the protocol's error, which names the field and its bounds, and it changes nothing. */
class BadInputIT extends Unchanged {
    @ParameterizedTest
    @CsvSource({
        "DelaySeconds, 0, 604800",
        "MaximumMessageSize, 1024, 65536",
        "MessageRetentionPeriod, 60, 604800",
        "VisibilityTimeout, 1, 43200",
        "PollingWaitSeconds, 0, 30"
    })
    void aQueueAttributeOutOfRange(String field, int min, int max) {
        for (String target : List.of("/queues/new", QUEUE_PATH + "?metaoverride=true")) {
            assertBounded(field, min, max, value -> mns.call("PUT", target, tag("Queue", tag(field, value))));
        }
    }

    @Test
    void aMessageFieldOutOfRange() {
        assertBounded("DelaySeconds", 0, 604_800, value -> post(message("hi", tag("DelaySeconds", value))));
        post(message("hi", tag("Priority", 17))).expectError(400, "InvalidArgument", "Priority", "1 and 16");
        post(message("hi", tag("Priority", -1))).expectError(400, "InvalidArgument", "Priority", "1 and 16");
    }

    @Test
    void aQueryItemOrHeaderOutOfRange() {
        assertBounded("waitseconds", 0, 30, value -> mns.call("GET", MESSAGES_PATH + "?waitseconds=" + value));
        assertBounded("numOfMessages", 1, 16, value -> mns.call("GET", MESSAGES_PATH + "?numOfMessages=" + value));
        assertBounded(
                "VisibilityTimeout",
                0,
                43_200,
                value -> mns.call("PUT", MESSAGES_PATH + "?ReceiptHandle=x&VisibilityTimeout=" + value));
        assertBounded(
                "x-mns-ret-number",
                1,
                1000,
                value -> mns.call(Request.of("GET", "/queues").with("x-mns-ret-number", value)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "not xml",
                "<Message><MessageBody>cut off",
                "<Message><MessageBody>a<b&c</MessageBody></Message>",
                "<Message><MessageBody>&undefined;</MessageBody></Message>",
                "<Message><MessageBody>&#0;</MessageBody></Message>",
                "<Message><MessageBody>hi</MessageBody></Message><Message/>",
                "<?xml version=\"1.0\" encoding=\"no-such-encoding\"?><Message><MessageBody>hi</MessageBody></Message>",
                "<!DOCTYPE Message><Message><MessageBody>hi</MessageBody></Message>",
                "<!DOCTYPE Message [<!ENTITY e \"hi\">]><Message><MessageBody>&e;</MessageBody></Message>"
            })
    void xmlThatIsMalformedOrHasADtd(String xml) {
        post(xml).expectError(400, "MalformedXML");
    }

    @Test
    void bytesThatAreNotUtf8() {
        Buffer latin1 = Buffer.buffer(message("año"), "ISO-8859-1");

        mns.call(new Request("POST", MESSAGES_PATH, Map.of(), latin1)).expectError(400, "MalformedXML");
    }

    @Test
    void xmlOfTheWrongShape() {
        post("<Queue/>").expectError(400, "InvalidArgument", "Message");
        post("<Message/>").expectError(400, "InvalidArgument", "MessageBody");
        post(tag("Message", tag("MessageBody", "a<b>c</b>"))).expectError(400, "InvalidArgument", "MessageBody");
        post(message("one", tag("MessageBody", "two"))).expectError(400, "InvalidArgument", "MessageBody");
        mns.call("PUT", "/queues/new", tag("Queue", tag("LoggingEnabled", "maybe")))
                .expectError(400, "InvalidArgument", "LoggingEnabled");
    }

    @Test
    void xmlNestedWithoutEnd() {
        Reply reply = post(tag("Message", "<a>".repeat(20_000), "</a>".repeat(20_000)))
                .expect(400);

        assertThat(reply.problem().code()).isIn("MalformedXML", "InvalidArgument");
    }

    @Test
    void aBodyOverTheLimitInBytes() {
        post(message("x".repeat(65_537))).expectError(400, "InvalidArgument", "65536");
        post(message("é".repeat(32_769))).expectError(400, "InvalidArgument", "65536");
    }

    @Test
    void aRequestFarOverAnyLimit() {
        post(message("x".repeat(12_000_000))).expectError(400, "InvalidArgument", "bytes");
    }

    @Test
    void aBatchThatIsEmptyTooLongOrTooHeavy() {
        post("<Messages/>").expectError(400, "InvalidArgument", "1 and 16");
        post(tag("Messages", message("hi").repeat(17))).expectError(400, "InvalidArgument", "1 and 16");
        post(tag("Messages", message("x".repeat(32_769)).repeat(2))).expectError(400, "InvalidArgument", "65536");
        mns.call(
                        "DELETE",
                        MESSAGES_PATH,
                        tag("ReceiptHandles", tag("ReceiptHandle", "x").repeat(17)))
                .expectError(400, "InvalidArgument", "1 and 16");
    }

    @ParameterizedTest
    @CsvSource({
        "count, many, NUMBER",
        "flag, maybe, BOOLEAN",
        "blob, ***, BINARY",
        ".dot, x, STRING",
        "two words, x, STRING",
        "when, x, DATE"
    })
    void aPropertyThatWouldFailTheReceiver(String name, String value, String type) {
        String property = tag("PropertyValue", tag("Name", name), tag("Value", value), tag("Type", type));

        post(message("hi", tag("UserProperties", property))).expectError(400, "InvalidArgument", "propert");
    }

    @Test
    void aSystemPropertyThatJavaDoesNotKnow() {
        String property = tag("SystemPropertyValue", tag("Name", "mine"), tag("Value", "x"), tag("Type", "STRING"));

        post(message("hi", tag("SystemProperties", property))).expectError(400, "InvalidArgument", "traceparent");
    }

    @Test
    void anOrderedQueueOrMessage() {
        mns.call("PUT", "/queues/new", tag("Queue", tag("QueueType", "fifo")))
                .expectError(400, "InvalidArgument", "FIFO");
        post(message("hi", tag("MessageGroupId", "group"))).expectError(400, "InvalidArgument", "FIFO");
    }

    @Test
    void aBadQueueName() {
        for (String name : List.of("under_score", "-hyphen", "a%20b", "a%C3%B1o", "a%00")) {
            mns.call("PUT", "/queues/" + name).expectError(400, "InvalidQueueName");
        }
        mns.call("PUT", "/queues/" + "x".repeat(121)).expectError(400, "QueueNameLengthError", "120");
    }

    @Test
    void aQueueThatExistsWithOtherAttributes() {
        mns.call("PUT", QUEUE_PATH, tag("Queue", tag("DelaySeconds", 5))).expectError(409, "QueueAlreadyExist");
    }

    @Test
    void aQueueThatDoesNotExist() {
        mns.call("GET", "/queues/missing").expectError(404, "QueueNotExist");
        mns.call("PUT", "/queues/missing?metaoverride=true", "<Queue/>").expectError(404, "QueueNotExist");
        mns.call("POST", "/queues/missing/messages", message("hi")).expectError(404, "QueueNotExist");
        mns.receive("missing", 0).expectError(404, "QueueNotExist");
    }

    @Test
    void aMissingOrGarbledReceipt() {
        mns.call("DELETE", MESSAGES_PATH).expectError(400, "MissingReceiptHandle");
        mns.call("PUT", MESSAGES_PATH + "?VisibilityTimeout=5").expectError(400, "MissingReceiptHandle");
        mns.call("PUT", MESSAGES_PATH + "?ReceiptHandle=x").expectError(400, "MissingVisibilityTimeout");
        mns.delete(QUEUE, "garbled").expectError(400, "ReceiptHandleError");
        mns.changeVisibility(QUEUE, "garbled", 5).expectError(400, "ReceiptHandleError");
    }

    @Test
    void aBadPathOrQuery() {
        mns.call("GET", MESSAGES_PATH + "/more").expectError(400, "InvalidRequestURL");
        mns.call("POST", QUEUE_PATH, message("hi")).expectError(400, "InvalidRequestURL");
        mns.call("GET", MESSAGES_PATH + "?waitseconds=%zz").expectError(400, "InvalidQueryString");
    }

    private Reply post(String xml) {
        return mns.call("POST", MESSAGES_PATH, xml);
    }

    private static void assertBounded(String field, int min, int max, Function<String, Reply> call) {
        for (String value :
                List.of(String.valueOf(min - 1), String.valueOf(max + 1), "ten", "1.5", "99999999999999999999")) {
            call.apply(value).expectError(400, "InvalidArgument", field, min + " and " + max);
        }
    }
}
