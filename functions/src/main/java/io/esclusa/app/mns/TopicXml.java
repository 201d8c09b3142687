package io.esclusa.app.mns;

import io.esclusa.app.mns.xml.Element;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.queue.QueueName;
import io.esclusa.topic.Publication;
import io.esclusa.topic.Subscription;
import io.esclusa.topic.SubscriptionAttributes;
import io.esclusa.topic.SubscriptionChanges;
import io.esclusa.topic.Tag;
import io.esclusa.topic.Topic;
import io.esclusa.topic.TopicAttributes;
import io.esclusa.topic.TopicChanges;
import io.esclusa.topic.TopicStatus;

/** Topics, subscriptions and published messages, from and to XML. Times are epoch seconds, as a queue's are. */
final class TopicXml {
    private TopicXml() {}

    static TopicChanges topicChanges(Element topic) {
        return new TopicChanges(topic.numberOf(QueueAttributes.MAXIMUM_MESSAGE_SIZE), topic.flagOf("LoggingEnabled"));
    }

    static SubscriptionChanges subscriptionChanges(Element subscription) {
        Element policy = subscription.child("DlqPolicy");
        return SubscriptionChanges.parse(
                subscription.wordOf("Endpoint"),
                subscription.textOf("FilterTag"),
                subscription.wordOf("NotifyStrategy"),
                subscription.wordOf("NotifyContentFormat"),
                policy == null
                        ? null
                        : SubscriptionChanges.DeadLetters.of(
                                policy.flagOf("Enabled"), policy.wordOf("DeadLetterTargetQueue")));
    }

    /** {@code MessageAttributes} is for mail and SMS endpoints, of which there are none. */
    static Publication publication(Element message) {
        return Publication.of(MessageXml.draft(message), Tag.of(message.textOf("MessageTag")));
    }

    static XmlWriter write(XmlWriter xml, TopicStatus status) {
        Topic topic = status.topic();
        return xml.text("TopicName", topic.name().value())
                .number("CreateTime", topic.createdAtMillis() / 1000)
                .number("LastModifyTime", topic.modifiedAtMillis() / 1000)
                .number("MaximumMessageSize", topic.attributes().maximumMessageSize())
                .number("MessageRetentionPeriod", TopicAttributes.RETENTION_SECONDS)
                .number("MessageCount", status.messageCount())
                .flag("LoggingEnabled", topic.attributes().loggingEnabled());
    }

    static XmlWriter write(XmlWriter xml, Subscription subscription) {
        SubscriptionAttributes attributes = subscription.attributes();
        xml.text("SubscriptionName", subscription.name().value())
                .number("Subscriber", subscription.accountId())
                .number("TopicOwner", subscription.accountId())
                .text("TopicName", subscription.topic().value())
                .text("Endpoint", attributes.endpoint().text())
                .text("NotifyStrategy", attributes.notifyStrategy().name())
                .text("NotifyContentFormat", attributes.contentFormat().name())
                .text("FilterTag", attributes.filterTag().orNull())
                .number("CreateTime", subscription.createdAtMillis() / 1000)
                .number("LastModifyTime", subscription.modifiedAtMillis() / 1000);
        QueueName deadLetters = attributes.deadLetterQueue();
        return deadLetters == null
                ? xml
                : xml.begin("DlqPolicy")
                        .flag("Enabled", true)
                        .text("DeadLetterTargetQueue", deadLetters.value())
                        .end();
    }
}
