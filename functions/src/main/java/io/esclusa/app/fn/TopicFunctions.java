package io.esclusa.app.fn;

import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Required;
import io.esclusa.command.CreateTopic;
import io.esclusa.command.DeleteTopic;
import io.esclusa.command.GetTopicAttributes;
import io.esclusa.command.ListTopics;
import io.esclusa.command.PublishMessage;
import io.esclusa.command.SetTopicAttributes;
import io.esclusa.topic.Publication;
import io.esclusa.topic.Tag;
import io.esclusa.topic.Topic;
import io.esclusa.topic.TopicChanges;
import io.esclusa.topic.TopicName;
import io.esclusa.topic.TopicStatus;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that manage topics and publish to them. */
@Singleton
public class TopicFunctions {
    private final Calls calls;

    TopicFunctions(Calls calls) {
        this.calls = calls;
    }

    public record Attributes(
            @Required String topic,
            @Nullable Integer maximumMessageSize,
            @Nullable Boolean loggingEnabled) {
        TopicChanges changes() {
            return new TopicChanges(maximumMessageSize, loggingEnabled);
        }
    }

    public record Named(@Required String topic) {}

    public record Publish(
            @Required String topic,
            @Required String body,
            @Nullable String tag,
            @Nullable PropertiesJson properties,
            @Nullable PropertiesJson systemProperties,
            @Nullable String messageGroupId) {

        Publication publication() {
            return Publication.of(
                    new SendFunctions.Entry(body, null, null, properties, systemProperties, messageGroupId).draft(),
                    Tag.of(tag));
        }
    }

    /** Its two times are epoch milliseconds. The count is there only if it was taken. */
    public record TopicJson(
            String topic,
            int maximumMessageSize,
            boolean loggingEnabled,
            long createTime,
            long lastModifyTime,
            @Nullable Long messageCount) {

        static TopicJson of(TopicStatus status) {
            return of(status.topic(), status.messageCount());
        }

        static TopicJson of(Topic topic, @Nullable Long messageCount) {
            return new TopicJson(
                    topic.name().value(),
                    topic.attributes().maximumMessageSize(),
                    topic.attributes().loggingEnabled(),
                    topic.createdAtMillis(),
                    topic.modifiedAtMillis(),
                    messageCount);
        }
    }

    public record TopicPage(
            List<TopicJson> topics, @Nullable String nextMarker) {}

    @Funq
    public Uni<SendFunctions.Result> publish(Publish request) {
        return calls.run(
                new PublishMessage(new TopicName(request.topic()), request.publication()), SendFunctions.Result::of);
    }

    @Funq
    public Uni<TopicJson> createTopic(Attributes request) {
        return calls.run(
                new CreateTopic(new TopicName(request.topic()), request.changes()),
                made -> TopicJson.of(made.value(), null));
    }

    @Funq
    public Uni<TopicJson> updateTopic(Attributes request) {
        return calls.run(
                new SetTopicAttributes(new TopicName(request.topic()), request.changes()),
                topic -> TopicJson.of(topic, null));
    }

    @Funq
    public Uni<TopicJson> getTopic(Named request) {
        return calls.run(new GetTopicAttributes(new TopicName(request.topic())), TopicJson::of);
    }

    @Funq
    public Uni<TopicPage> listTopics(QueueFunctions.Listing request) {
        return calls.run(
                new ListTopics(Paging.of(request.prefix(), request.marker(), request.pageSize()), true),
                page -> new TopicPage(page.entries().stream().map(TopicJson::of).toList(), page.nextMarker()));
    }

    @Funq
    public Uni<Empty> deleteTopic(Named request) {
        return calls.run(new DeleteTopic(new TopicName(request.topic())), done -> new Empty());
    }
}
