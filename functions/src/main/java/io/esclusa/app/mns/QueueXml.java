package io.esclusa.app.mns;

import io.esclusa.app.mns.xml.Element;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.queue.DeadLetterPolicy;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.queue.QueueChanges;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.QueueStatus;

/** Queue attributes, from and to XML. */
final class QueueXml {
    private QueueXml() {}

    static QueueChanges changes(Element queue) {
        Element deadLetters = queue.child("DlqPolicy");
        return new QueueChanges(
                queue.numberOf(QueueAttributes.DELAY_SECONDS),
                queue.numberOf(QueueAttributes.MAXIMUM_MESSAGE_SIZE),
                queue.numberOf(QueueAttributes.MESSAGE_RETENTION_PERIOD),
                queue.numberOf(QueueAttributes.VISIBILITY_TIMEOUT),
                queue.numberOf(QueueAttributes.POLLING_WAIT_SECONDS),
                queue.flagOf("LoggingEnabled"),
                deadLetters == null ? null : policy(deadLetters),
                queue.wordOf("QueueType"));
    }

    static XmlWriter write(XmlWriter xml, QueueStatus status) {
        Queue queue = status.queue();
        QueueAttributes attributes = queue.attributes();
        xml.text("QueueName", queue.name().value())
                .number("DelaySeconds", attributes.delaySeconds())
                .number("MaximumMessageSize", attributes.maximumMessageSize())
                .number("MessageRetentionPeriod", attributes.messageRetentionPeriod())
                .number("VisibilityTimeout", attributes.visibilityTimeout())
                .number("CreateTime", queue.createdAtMillis() / 1000)
                .number("LastModifyTime", queue.modifiedAtMillis() / 1000)
                .number("PollingWaitSeconds", attributes.pollingWaitSeconds())
                .number("ActiveMessages", status.counts().active())
                .number("InactiveMessages", status.counts().inactive())
                .number("DelayMessages", status.counts().delayed())
                .flag("LoggingEnabled", attributes.loggingEnabled());
        QueueName target = attributes.deadLetters().target();
        if (target != null) {
            xml.begin("DlqPolicy")
                    .flag("Enabled", true)
                    .text("DeadLetterTargetQueue", target.value())
                    .number("MaxReceiveCount", attributes.deadLetters().maxReceiveCount())
                    .end();
        }
        return xml;
    }

    private static DeadLetterPolicy policy(Element policy) {
        return DeadLetterPolicy.of(
                policy.flagOf("Enabled"),
                policy.wordOf("DeadLetterTargetQueue"),
                policy.numberOf(DeadLetterPolicy.MAX_RECEIVE_COUNT));
    }
}
