package io.esclusa.push;

import io.esclusa.message.Message;
import io.esclusa.message.Property;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.topic.ContentFormat;
import io.esclusa.topic.Notification;
import io.esclusa.topic.NotifyStrategy;
import io.esclusa.topic.Tag;
import io.esclusa.topic.TopicAttributes;
import io.vertx.sqlclient.Row;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Where one queue's messages go, and by which rules: a subscription's or a trigger's. */
record Target(TargetUrl url, int timeoutSeconds, Rules rules) {
    private static final int TOO_MANY_REQUESTS = 429;
    private static final long MAX_PAUSE_SECONDS = 3600;

    /** What differs between the two. */
    sealed interface Rules {
        /** For the log. */
        String label();

        Parcel pack(Message message);

        boolean isSuccess(int status);

        boolean isExpired(Message message, long nowMillis);

        Verdict afterFailure(int attempts, RandomGenerator random);
    }

    record OfSubscription(long accountId, String topic, String name, NotifyStrategy strategy, ContentFormat format)
            implements Rules {
        @Override
        public String label() {
            return "subscription %s of topic %s in account %d".formatted(name, topic, accountId);
        }

        @Override
        public Parcel pack(Message message) {
            Tag tag = message.systemProperties().stream()
                    .filter(property -> property.name().equals(Property.TAG))
                    .map(property -> new Tag(property.value()))
                    .findFirst()
                    .orElse(Tag.NONE);
            return new Parcel.Notice(
                    new Notification(
                            accountId,
                            topic,
                            name,
                            message.messageId(),
                            message.body(),
                            message.bodyMd5(),
                            tag,
                            message.enqueueTime()),
                    format);
        }

        /** MNS takes a redirect for a success. */
        @Override
        public boolean isSuccess(int status) {
            return status >= 200 && status < 400;
        }

        @Override
        public boolean isExpired(Message message, long nowMillis) {
            return nowMillis - message.enqueueTime() >= TopicAttributes.RETENTION_SECONDS * 1000L;
        }

        @Override
        public Verdict afterFailure(int attempts, RandomGenerator random) {
            return attempts >= strategy.maxAttempts()
                    ? new Verdict(Verdict.Kind.GIVE_UP)
                    : new Verdict(Verdict.Kind.RETRY, strategy.secondsAfter(attempts, random));
        }
    }

    /** {@code maxAttempts} is the queue's {@code MaxReceiveCount}: 0 if it has no dead-letter policy. */
    record OfTrigger(
            String account,
            String name,
            String queue,
            String eventType,
            @Nullable String contentType,
            int maxAttempts) implements Rules {
        @Override
        public String label() {
            return "trigger %s in account %s".formatted(name, account);
        }

        @Override
        public Parcel pack(Message message) {
            return new Parcel.Event("/accounts/" + account + "/queues/" + queue, eventType, contentType, message);
        }

        @Override
        public boolean isSuccess(int status) {
            return status >= 200 && status < 300;
        }

        /** The queue's own retention holds. */
        @Override
        public boolean isExpired(Message message, long nowMillis) {
            return false;
        }

        @Override
        public Verdict afterFailure(int attempts, RandomGenerator random) {
            return maxAttempts > 0 && attempts >= maxAttempts
                    ? new Verdict(Verdict.Kind.GIVE_UP)
                    : new Verdict(
                            Verdict.Kind.RETRY, NotifyStrategy.EXPONENTIAL_DECAY_RETRY.secondsAfter(attempts, random));
        }
    }

    /** From the last row of {@code push_turn}. */
    static Target read(long accountId, Row row, SealedUrls urls) {
        String topic = row.getString("topic");
        Rules rules = topic == null
                ? new OfTrigger(
                        row.getString("account"),
                        row.getString("name"),
                        row.getString("queue"),
                        row.getString("event_type"),
                        row.getString("content_type"),
                        row.getInteger("max_receive_count"))
                : new OfSubscription(
                        accountId,
                        topic,
                        row.getString("name"),
                        NotifyStrategy.valueOf(row.getString("notify_strategy")),
                        ContentFormat.valueOf(row.getString("content_format")));
        return new Target(urls.target(accountId, row.getString("url")), row.getInteger("timeout_seconds"), rules);
    }

    /** The verdict on an attempt that got an answer. */
    Verdict judge(Transport.Answer answer, int attempts, RandomGenerator random) {
        if (answer.status() == TOO_MANY_REQUESTS) {
            long asked = Objects.requireNonNullElse(answer.retryAfterSeconds(), 1L);
            return new Verdict(Verdict.Kind.THROTTLED, (int) Math.max(1, Math.min(asked, MAX_PAUSE_SECONDS)));
        }
        return rules.isSuccess(answer.status())
                ? new Verdict(Verdict.Kind.DELIVERED)
                : rules.afterFailure(attempts, random);
    }
}
