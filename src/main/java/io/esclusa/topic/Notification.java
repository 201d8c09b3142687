package io.esclusa.topic;

import io.vertx.core.json.JsonObject;
import java.util.function.BiConsumer;

/**
 * A published message as one subscription gets it.
 *
 * @param accountId owns both the topic and the subscription
 * @param publishTime in epoch milliseconds
 */
public record Notification(
        long accountId,
        String topic,
        String subscription,
        String messageId,
        String body,
        String bodyMd5,
        Tag tag,
        long publishTime) {

    /** More than either format makes of this body: its other fields, and the longest escape for whatever needs one. */
    static int mostAddedBytes(String body) {
        return 1024
                + 5
                        * (int) body.chars()
                                .filter(c -> c < ' ' || "&<>\"\\".indexOf(c) >= 0)
                                .count();
    }

    public String render(ContentFormat format) {
        return switch (format) {
            case SIMPLIFIED -> body;
            case JSON -> {
                JsonObject json = new JsonObject();
                eachField(json::put);
                yield json.encode();
            }
            case XML -> {
                StringBuilder xml = new StringBuilder("""
                        <?xml version="1.0" encoding="utf-8"?>
                        <Notification xmlns="http://mns.aliyuncs.com/doc/v1/">
                        """);
                eachField((name, value) -> xml.append("  <" + name + ">" + escaped(value) + "</" + name + ">\n"));
                yield xml.append("</Notification>\n").toString();
            }
        };
    }

    /** Every value is text, in JSON too. */
    private void eachField(BiConsumer<String, String> field) {
        field.accept("TopicOwner", Long.toString(accountId));
        field.accept("TopicName", topic);
        field.accept("Subscriber", Long.toString(accountId));
        field.accept("SubscriptionName", subscription);
        field.accept("MessageId", messageId);
        field.accept("Message", body);
        field.accept("MessageMD5", bodyMd5);
        if (!tag.equals(Tag.NONE)) {
            field.accept("MessageTag", tag.value());
        }
        field.accept("PublishTime", Long.toString(publishTime));
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\r", "&#13;");
    }
}
