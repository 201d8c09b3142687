package io.esclusa.app.mns;

import io.esclusa.app.mns.xml.Element;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.message.Draft;
import io.esclusa.message.Lease;
import io.esclusa.message.Message;
import io.esclusa.message.Property;
import io.esclusa.queue.QueueAttributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages and their properties, from and to XML. */
final class MessageXml {
    private static final PropertyList USER = new PropertyList("UserProperties", "PropertyValue");
    private static final PropertyList SYSTEM = new PropertyList("SystemProperties", "SystemPropertyValue");

    private MessageXml() {}

    static Draft draft(Element root) {
        Element message = root.named("Message");
        return new Draft(
                message.requiredTextOf("MessageBody"),
                message.numberOf(QueueAttributes.DELAY_SECONDS),
                message.numberOf(Draft.PRIORITY),
                USER.read(message),
                SYSTEM.read(message),
                message.wordOf("MessageGroupId"));
    }

    static List<Draft> drafts(Element messages) {
        return messages.listOf("Message").stream().map(MessageXml::draft).toList();
    }

    static List<String> receiptHandles(Element root) {
        return root.named("ReceiptHandles").listOf("ReceiptHandle").stream()
                .map(handle -> handle.text().strip())
                .toList();
    }

    /** A peeked message has no lease. */
    static void write(XmlWriter xml, Message message, @Nullable Lease lease) {
        xml.text("MessageId", message.messageId())
                .text("MessageBodyMD5", message.bodyMd5())
                .text("MessageBody", message.body())
                .text("ReceiptHandle", lease == null ? null : lease.receiptHandle())
                .number("EnqueueTime", message.enqueueTime())
                .number("FirstDequeueTime", message.firstDequeueTime());
        if (lease != null) {
            xml.number("NextVisibleTime", lease.nextVisibleTime());
        }
        xml.number("DequeueCount", message.dequeueCount()).number("Priority", message.priority());
        USER.write(xml, message.userProperties());
        SYSTEM.write(xml, message.systemProperties());
    }

    private record PropertyList(String listName, String entryName) {
        List<Property> read(Element message) {
            Element list = message.child(listName);
            return list == null
                    ? List.of()
                    : list.listOf(entryName).stream()
                            .map(PropertyList::property)
                            .toList();
        }

        private static Property property(Element entry) {
            return new Property(
                    entry.requiredTextOf("Name").strip(),
                    entry.requiredTextOf("Value"),
                    Property.Type.parse(entry.wordOf("Type")));
        }

        void write(XmlWriter xml, List<Property> properties) {
            if (!properties.isEmpty()) {
                xml.begin(listName)
                        .each(entryName, properties, PropertyList::writeEntry)
                        .end();
            }
        }

        private static void writeEntry(XmlWriter xml, Property property) {
            xml.text("Name", property.name())
                    .text("Value", property.value())
                    .text("Type", property.type().name());
        }
    }
}
