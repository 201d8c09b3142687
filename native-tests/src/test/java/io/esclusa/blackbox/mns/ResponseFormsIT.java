package io.esclusa.blackbox.mns;

import static io.esclusa.blackbox.client.MnsClient.message;
import static io.esclusa.blackbox.client.Xml.tag;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.harness.WithQueue;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the parsers of the Python, PHP and Go SDKs need to find, checked on the raw response. */
class ResponseFormsIT extends WithQueue {
    private static final String PROPERTIES = tag(
            "UserProperties", tag("PropertyValue", tag("Name", "case"), tag("Value", "ack"), tag("Type", "STRING")));

    @Test
    void everyDocumentIsIndentedPlainXmlInTheNamespaceWithoutASlash() {
        assertDocument("Message", mns.call("POST", MESSAGES_PATH, message("<![CDATA[x]]>", PROPERTIES)));
        assertDocument("Messages", mns.call("POST", MESSAGES_PATH, tag("Messages", message("a"), message("b"))));
        assertDocument("Message", mns.call("GET", MESSAGES_PATH + "?peekonly=true"));
        assertDocument("Messages", mns.call("GET", MESSAGES_PATH + "?peekonly=true&numOfMessages=16"));
        assertDocument("Messages", mns.call("GET", MESSAGES_PATH + "?numOfMessages=1"));
        Xml received = assertDocument("Message", mns.receive(QUEUE, 10));
        assertDocument("ChangeVisibility", mns.changeVisibility(QUEUE, received.text("ReceiptHandle"), 60));
        assertDocument("Queue", mns.call("GET", QUEUE_PATH));
        assertDocument("Queues", mns.call(Request.of("GET", "/queues").with("x-mns-with-meta", "true")));
        assertDocument("OpenService", mns.call("POST", "/commonbuy/openservice"));
        assertDocument("Error", mns.call("GET", "/queues/missing"));
    }

    @Test
    void aCreateCallHasALocationWhetherOrNotTheQueueWasThere() {
        String location = a.endpoint().url() + "/queues/new";

        assertThat(mns.createQueue("new").header("Location")).isEqualTo(location);
        assertThat(mns.call("PUT", "/queues/new").expect(204).header("Location"))
                .isEqualTo(location);
    }

    @Test
    void anAnswerWithNoBodyStillHasTheCommonHeaders() {
        assertCommonHeaders(mns.call("DELETE", QUEUE_PATH).expect(204));
    }

    @Test
    void queueAttributesStartWithTheTwelveThatPythonNeedsAndTheirTimesAreSeconds() {
        Xml queue = mns.attributes(QUEUE);

        assertThat(queue.childNames())
                .startsWith(
                        "QueueName",
                        "DelaySeconds",
                        "MaximumMessageSize",
                        "MessageRetentionPeriod",
                        "VisibilityTimeout",
                        "CreateTime",
                        "LastModifyTime",
                        "PollingWaitSeconds",
                        "ActiveMessages",
                        "InactiveMessages",
                        "DelayMessages",
                        "LoggingEnabled");
        assertThat(Stream.of(
                                "DelaySeconds",
                                "MaximumMessageSize",
                                "MessageRetentionPeriod",
                                "VisibilityTimeout",
                                "PollingWaitSeconds",
                                "LoggingEnabled")
                        .map(queue::text))
                .containsExactly("0", "65536", "345600", "30", "0", "False");
        assertThat(Instant.ofEpochSecond(queue.number("CreateTime"))).isCloseTo(Instant.now(), within(Wait.LIMIT));
    }

    @Test
    void aPeekHasSevenElementsAndAReceiveNine() {
        Xml sent = mns.send(QUEUE, "hello");
        Xml peeked =
                mns.call("GET", MESSAGES_PATH + "?peekonly=true").expect(200).xml();
        Xml received = mns.take(QUEUE);

        assertThat(sent.childNames()).containsExactly("MessageId", "MessageBodyMD5");
        assertThat(peeked.childNames())
                .containsExactly(
                        "MessageId",
                        "MessageBodyMD5",
                        "MessageBody",
                        "EnqueueTime",
                        "FirstDequeueTime",
                        "DequeueCount",
                        "Priority");
        assertThat(received.childNames())
                .containsExactly(
                        "MessageId",
                        "MessageBodyMD5",
                        "MessageBody",
                        "ReceiptHandle",
                        "EnqueueTime",
                        "FirstDequeueTime",
                        "NextVisibleTime",
                        "DequeueCount",
                        "Priority");
        assertThat(received.text("MessageId")).matches("[0-9A-F]{32}").isEqualTo(sent.text("MessageId"));
        assertThat(received.text("MessageBodyMD5")).isEqualTo("5D41402ABC4B2A76B9719D911017C592");
        assertThat(peeked.number("FirstDequeueTime")).isEqualTo(peeked.number("EnqueueTime"));
        assertThat(received.number("NextVisibleTime") - received.number("FirstDequeueTime"))
                .isCloseTo(30_000, within(100L));
        assertThat(Instant.ofEpochMilli(received.number("EnqueueTime"))).isCloseTo(Instant.now(), within(Wait.LIMIT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?numOfMessages=16", "?peekonly=true", "?peekonly=true&numOfMessages=1"})
    void anEmptyQueueIsAnErrorWithAllFourChildren(String query) {
        Reply reply = mns.call("GET", MESSAGES_PATH + query).expectError(404, "MessageNotExist", "Message not exist.");

        Xml error = assertDocument("Error", reply);
        assertThat(error.childNames()).containsExactly("Code", "Message", "RequestId", "HostId");
        assertThat(error.text("RequestId")).isEqualTo(reply.header("x-mns-request-id"));
        assertThat(error.text("HostId")).isEqualTo(a.endpoint().url());
    }

    @Test
    void aPartlyFailedSendListsEachEntryWithNoExtraChild() {
        String batch = tag(
                "Messages",
                message("late", tag("DelaySeconds", 600)),
                message("bad", tag("Priority", 17)),
                message("good"));

        Xml results = assertDocument(
                "Messages", mns.call("POST", MESSAGES_PATH, batch).expect(500));

        List<String> sent = List.of("MessageId", "MessageBodyMD5");
        assertThat(results.children())
                .map(Xml::childNames)
                .containsExactly(sent, List.of("ErrorCode", "ErrorMessage"), sent);
        assertThat(mns.counts(QUEUE)).isEqualTo(new MnsClient.Counts(1, 0, 1));
    }

    @Test
    void aPartlyFailedDeleteListsOnlyTheFailures() {
        mns.send(QUEUE, "hi");
        String handles = tag(
                "ReceiptHandles",
                tag("ReceiptHandle", "a&amp;b"),
                tag("ReceiptHandle", mns.take(QUEUE).text("ReceiptHandle")));

        Xml errors = assertDocument(
                "Errors", mns.call("DELETE", MESSAGES_PATH, handles).expect(404));

        assertThat(errors.children())
                .map(Xml::childNames)
                .containsExactly(List.of("ErrorCode", "ErrorMessage", "ReceiptHandle"));
        assertThat(errors.child("Error").text("ReceiptHandle")).isEqualTo("a&b");
        assertThat(mns.counts(QUEUE)).isEqualTo(MnsClient.Counts.NONE);
    }

    @Test
    void theLastPageOfAListingHasNoMarker() {
        mns.createQueue("zebra");
        Request onePerPage = Request.of("GET", "/queues").with("x-mns-ret-number", "1");

        Xml first = mns.call(onePerPage).expect(200).xml();
        Xml last = mns.call(onePerPage.with("x-mns-marker", first.text("NextMarker")))
                .expect(200)
                .xml();

        assertThat(last.childNames()).containsExactly("Queue");
        assertThat(last.child("Queue").text("QueueURL")).isEqualTo(a.endpoint().url() + "/queues/zebra");
    }

    @ParameterizedTest
    @ValueSource(strings = {"queues.example.test", "1234.mns.local.example.test:9999", "[::1]:8443"})
    void urlsNameTheHostThatTheClientUsed(String host) {
        Reply created = mns.call(Request.of("PUT", QUEUE_PATH).with("Host", host));
        Reply listed = mns.call(Request.of("GET", "/queues").with("Host", host));
        Reply refused = mns.call(Request.of("GET", MESSAGES_PATH).with("Host", host));

        assertThat(created.header("Location")).isEqualTo("http://" + host + QUEUE_PATH);
        assertThat(listed.xml().child("Queue").text("QueueURL")).isEqualTo("http://" + host + QUEUE_PATH);
        assertThat(refused.xml().text("HostId")).isEqualTo("http://" + host);
    }

    @Test
    void urlsNameTheAddressThatAProxyReports() {
        Request create = Request.of("PUT", QUEUE_PATH);
        String location = "https://queues.example.test" + QUEUE_PATH;

        assertThat(Stream.of(
                        create.with("X-Forwarded-Proto", "https").with("X-Forwarded-Host", "queues.example.test"),
                        create.with("Forwarded", "for=192.0.2.1;proto=https;host=queues.example.test")))
                .map(request -> mns.call(request).header("Location"))
                .containsExactly(location, location);
    }

    private static Xml assertDocument(String root, Reply reply) {
        assertCommonHeaders(reply);
        assertThat(reply.header("Content-Type")).isEqualTo("text/xml;charset=utf-8");
        assertThat(reply.body())
                .startsWith("<?xml version=\"1.0\"")
                .contains("<" + root + " xmlns=\"http://mns.aliyuncs.com/doc/v1\">\n  <")
                .doesNotContain("<![CDATA[", "><", "/>", "xmlns:");
        assertThat(reply.xml().name()).isEqualTo(root);
        return reply.xml();
    }

    private static void assertCommonHeaders(Reply reply) {
        assertThat(reply.headers().entries()).map(Map.Entry::getKey).contains("x-mns-request-id", "x-mns-version");
        assertThat(reply.header("x-mns-request-id")).matches("[0-9A-F]{24}");
        assertThat(reply.header("x-mns-version")).isEqualTo("2015-06-06");
        assertThat(reply.header("Date")).endsWith(" GMT");
    }
}
