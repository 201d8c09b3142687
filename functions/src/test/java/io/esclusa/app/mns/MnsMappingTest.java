package io.esclusa.app.mns;

import static io.esclusa.app.http.Refused.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.app.http.Garbling;
import io.esclusa.app.http.Reply;
import io.esclusa.app.mns.xml.Element;
import io.esclusa.app.mns.xml.XmlReader;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.command.BatchDeleteMessage;
import io.esclusa.command.SendMessage;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.message.Draft;
import io.esclusa.message.Lease;
import io.esclusa.message.Message;
import io.esclusa.message.Property;
import io.esclusa.queue.DeadLetterPolicy;
import io.esclusa.queue.MessageCounts;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.QueueStatus;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MnsMappingTest {
    private static final QueueName QUEUE = new QueueName("orders");
    private static final String MESSAGE = """
            <Message><Priority>3</Priority><MessageBody>é &amp; <![CDATA[<b>]]></MessageBody><DelaySeconds>5</DelaySeconds>
            <UserProperties><PropertyValue><Name>n</Name><Value>1.50</Value><Type>NUMBER</Type></PropertyValue></UserProperties>
            <SystemProperties><SystemPropertyValue><Name>baggage</Name><Value>a=b</Value></SystemPropertyValue></SystemProperties>
            </Message>""";
    private static final String ATTRIBUTES = """
            <?xml version="1.0" encoding="UTF-8"?><Queue xmlns="http://mns.aliyuncs.com/doc/v1/">
            <DelaySeconds>1</DelaySeconds><MaximumMessageSize>2048</MaximumMessageSize><Slices>0</Slices>
            <MessageRetentionPeriod>300</MessageRetentionPeriod><VisibilityTimeout>4</VisibilityTimeout>
            <PollingWaitSeconds>5</PollingWaitSeconds><LoggingEnabled>true</LoggingEnabled>
            <DlqPolicy><DeadLetterTargetQueue>dead</DeadLetterTargetQueue><MaxReceiveCount>6</MaxReceiveCount></DlqPolicy>
            </Queue>""";

    private final XmlReader reader = new XmlReader();

    @Test
    void everyFieldOfAMessageIsRead() {
        assertThat(MessageXml.draft(read(MESSAGE)))
                .isEqualTo(new Draft(
                        "é & <b>",
                        5,
                        3,
                        List.of(new Property("n", "1.50", Property.Type.NUMBER)),
                        List.of(new Property("baggage", "a=b", Property.Type.STRING)),
                        null));
    }

    @Test
    void aReceivedMessageIsWrittenInTheOrderAndIndentationThatSdksNeed() {
        List<Property> properties = List.of(new Property("n", "", Property.Type.STRING));
        Message message = new Message("ID", "MD5", "a\r\n<b>", 1, 2, 4, 8, properties, List.of());

        Reply reply = MessageReplies.received(List.of(new Delivery(message, new Lease("H", 3))), false);

        assertThat(reply.body().toString()).isEqualTo("""
                <?xml version="1.0" ?>
                <Message xmlns="http://mns.aliyuncs.com/doc/v1">
                  <MessageId>ID</MessageId>
                  <MessageBodyMD5>MD5</MessageBodyMD5>
                  <MessageBody>a&#13;
                &lt;b&gt;</MessageBody>
                  <ReceiptHandle>H</ReceiptHandle>
                  <EnqueueTime>1</EnqueueTime>
                  <FirstDequeueTime>2</FirstDequeueTime>
                  <NextVisibleTime>3</NextVisibleTime>
                  <DequeueCount>4</DequeueCount>
                  <Priority>8</Priority>
                  <UserProperties>
                    <PropertyValue>
                      <Name>n</Name>
                      <Value></Value>
                      <Type>STRING</Type>
                    </PropertyValue>
                  </UserProperties>
                </Message>
                """);
    }

    @Test
    void queueAttributesAreReadAndWhatIsWrittenReadsTheSame() {
        QueueAttributes expected =
                new QueueAttributes(1, 2048, 300, 4, 5, true, new DeadLetterPolicy(new QueueName("dead"), 6));
        QueueStatus status = new QueueStatus(new Queue(1, 1, 1, QUEUE, expected, 0, 0), MessageCounts.NONE);

        for (String xml : List.of(
                ATTRIBUTES, QueueXml.write(new XmlWriter("Queue"), status).finish())) {
            assertThat(QueueXml.changes(read(xml)).applyTo(QueueAttributes.DEFAULTS))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "<Messages><Mesage><MessageBody/></Mesage></Messages>, Mesage",
        "<Messages><Message><MessageBody>a<b/></MessageBody></Message></Messages>, MessageBody",
        "<Messages><Message><MessageBody/><UserProperties><k>v</k></UserProperties></Message></Messages>, PropertyValue",
        "<Messages><Message><MessageBody/><UserProperties>v</UserProperties></Message></Messages>, PropertyValue",
        "<Messages><Message><MessageBody/><Priority/></Message></Messages>, Priority"
    })
    void whatCouldOnlyBeReadByLosingPartOfItIsRefused(String xml, String named) {
        assertRefused(ErrorCode.INVALID_ARGUMENT, named, () -> MessageXml.drafts(read(xml)));
    }

    @ParameterizedTest
    @CsvSource({
        "/queues/orders/messages, true",
        "/queues/orders/messages/, true",
        "/queues/messages, false",
        "/queues/orders/messages/x, false",
        "/queues/orders/messagesx, false",
        "/, false"
    })
    void onlyTheMessagesOfAQueueTakeTheFastRoute(String path, boolean fast) {
        assertThat(MessageCalls.queueOf(path)).isEqualTo(fast ? QUEUE : null);
    }

    @Test
    void noBodyCrashesTheDecoding() {
        Garbling.neverCrashes(MESSAGE, xml -> new SendMessage(QUEUE, MessageXml.draft(reader.read(xml))));
        Garbling.neverCrashes(ATTRIBUTES, xml -> QueueXml.changes(reader.readOptional(xml, "Queue")));
        Garbling.neverCrashes(
                "<?xml version='1.1' encoding='ISO-8859-1'?><ReceiptHandles><ReceiptHandle>&#x41;</ReceiptHandle></ReceiptHandles>",
                xml -> new BatchDeleteMessage(QUEUE, MessageXml.receiptHandles(reader.read(xml))));
    }

    private Element read(String xml) {
        return reader.read(xml.getBytes(UTF_8));
    }
}
