package io.esclusa.blackbox.mns;

import static io.esclusa.blackbox.client.MnsClient.message;
import static io.esclusa.blackbox.client.Xml.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.MnsSigner;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.WithQueue;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The differing ways in which the SDKs write the same request. */
class RequestFormsIT extends WithQueue {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<Message><MessageBody>hi</MessageBody></Message>",
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?><Message xmlns=\"http://mns.aliyuncs.com/doc/v1\"><MessageBody>hi</MessageBody></Message>",
                "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<Message xmlns=\"http://mns.aliyuncs.com/doc/v1/\">\n  <MessageBody>hi</MessageBody>\n</Message>\n",
                "<m:Message xmlns:m=\"http://mns.aliyuncs.com/doc/v1/\"><m:MessageBody>hi</m:MessageBody></m:Message>",
                "\uFEFF<Message><!-- note --><Priority> 8 </Priority><MessageBody><![CDATA[h]]>&#105;</MessageBody></Message>"
            })
    void everyWayToWriteTheXmlGivesTheSameMessage(String xml) {
        mns.call("POST", MESSAGES_PATH, xml).expect(201);

        assertThat(mns.take(QUEUE).text("MessageBody")).isEqualTo("hi");
    }

    @Test
    void theZerosThatGoSendsForUnsetFieldsAreAccepted() {
        String xml = message("hi", tag("DelaySeconds", 0), tag("Priority", 0));
        mns.call(Request.of("POST", MESSAGES_PATH, xml).with("Content-Type", "application/xml"))
                .expect(201);

        assertThat(mns.take(QUEUE).number("Priority")).isEqualTo(8);
    }

    @Test
    void aDigestIsAcceptedInEveryForm() throws GeneralSecurityException {
        String xml = message("hi");
        byte[] digest = MessageDigest.getInstance("MD5").digest(xml.getBytes(UTF_8));
        String hex = HexFormat.of().formatHex(digest);
        Base64.Encoder base64 = Base64.getEncoder();

        for (String form : List.of(base64.encodeToString(digest), base64.encodeToString(hex.getBytes(UTF_8)), hex)) {
            mns.call(Request.of("POST", MESSAGES_PATH, xml).with("Content-MD5", form))
                    .expect(201);
        }
    }

    @Test
    void theDigestOfNothingThatGoSendsWithAGetIsAccepted() {
        mns.call(Request.of("GET", QUEUE_PATH).with("Content-MD5", "ZDQxZDhjZDk4ZjAwYjIwNGU5ODAwOTk4ZWNmODQyN2U="))
                .expect(200);
    }

    @Test
    void xMnsDateStandsInForDateAndNoContentTypeIsNeeded() {
        Request request = Request.of("GET", "/queues")
                .with("x-mns-date", MnsSigner.httpDate(Instant.now()))
                .with("x-mns-version", "2015-06-06")
                .with("X-MNS-User-Request-Id", "trace-1")
                .with("x-mns-marker", "");

        Xml queues =
                a.endpoint().send(MnsSigner.sign(request, account)).expect(200).xml();

        assertThat(queues.childNames()).containsExactly("Queue");
    }

    @Test
    void aClientThatWaitsForContinueIsToldToGoOn() {
        mns.call(Request.of("POST", MESSAGES_PATH, message("hi")).with("Expect", "100-continue"))
                .expect(201);
        String handles =
                tag("ReceiptHandles", tag("ReceiptHandle", mns.take(QUEUE).text("ReceiptHandle")));

        mns.call(Request.of("DELETE", MESSAGES_PATH, handles).with("Expect", "100-continue"))
                .expect(204);

        assertThat(mns.counts(QUEUE)).isEqualTo(MnsClient.Counts.NONE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"WaitSeconds", "waitseconds", "waitSeconds"})
    void aWaitIsHonouredInAnyLetterCase(String name) {
        Reply reply = mns.call("GET", MESSAGES_PATH + "?" + name + "=1").expectError(404, "MessageNotExist");

        assertThat(reply.took()).isGreaterThan(Duration.ofMillis(950));
    }

    @Test
    void otherQueryNamesMatchInAnyLetterCaseAndOrder() {
        mns.call("PUT", QUEUE_PATH + "?metaOverride=true", tag("Queue", tag("VisibilityTimeout", 90)))
                .expect(204);
        mns.send(QUEUE, "hi");

        Xml peeked = mns.call("GET", MESSAGES_PATH + "?numOfMessages=2&peekonly=true")
                .expect(200)
                .xml();
        String handle = mns.take(QUEUE).text("ReceiptHandle");

        assertThat(peeked.child("Message").childNames()).doesNotContain("ReceiptHandle");
        mns.call("PUT", MESSAGES_PATH + "?visibilityTimeout=60&receiptHandle=" + handle)
                .expect(200);
    }

    @Test
    void aHandleNeedsNoEscapingAndWorksEscaped() {
        mns.send(QUEUE, "hi");
        String handle = mns.take(QUEUE).text("ReceiptHandle");

        assertThat(handle).matches("[A-Za-z0-9_-]+");
        mns.delete(QUEUE, HexFormat.of().withPrefix("%").formatHex(handle.getBytes(UTF_8)))
                .expect(204);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1-a+b/c=", "1-a%2Bb%2Fc%3D"})
    void theSignatureCoversTheTargetAsItWasSent(String handle) {
        mns.delete(QUEUE, handle).expectError(400, "ReceiptHandleError");
    }

    @Test
    void phpCanDeleteWithTheHandleItHadBeforeAChangeOfVisibility() {
        mns.send(QUEUE, "hi");
        String handle = mns.take(QUEUE).text("ReceiptHandle");
        mns.changeVisibility(QUEUE, handle, 600).expect(200);

        mns.delete(QUEUE, handle).expect(204);

        assertThat(mns.counts(QUEUE)).isEqualTo(MnsClient.Counts.NONE);
    }

    @Test
    void phpCanDeleteAMissingQueueAndRecreateOneAtOnce() {
        mns.send(QUEUE, "old");
        b.mns(account).send(QUEUE, "old");
        mns.call("DELETE", QUEUE_PATH).expect(204);
        mns.call("DELETE", QUEUE_PATH).expect(204);

        mns.createQueue(QUEUE);
        b.mns(account).send(QUEUE, "new");

        assertThat(mns.counts(QUEUE).active()).isEqualTo(1);
        assertThat(mns.take(QUEUE).text("MessageBody")).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "True", "TRUE"})
    void aBooleanIsReadInAnyLetterCaseAndWrittenAsPhpNeedsIt(String value) {
        mns.createQueue("logged", tag("LoggingEnabled", value));

        assertThat(mns.attributes("logged").text("LoggingEnabled")).isEqualTo("True");
    }
}
