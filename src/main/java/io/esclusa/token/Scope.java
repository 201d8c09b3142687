package io.esclusa.token;

import io.esclusa.command.Admit;
import io.esclusa.command.Command;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.error.Names;
import io.esclusa.queue.QueueName;
import io.esclusa.topic.TopicName;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a URL token is good for: one function, on one thing.
 *
 * @param target the name of a queue, a topic or an application; empty for {@code maintain}
 */
public record Scope(String function, String target) {
    /** What a function acts on. Those that manage things take no token: their requests can name further queues. */
    public enum Kind {
        QUEUE("send", "batchSend", "receive", "batchReceive", "peek", "delete", "batchDelete", "changeVisibility"),
        TOPIC("publish"),
        APPLICATION("admit"),
        NOTHING("maintain");

        @SuppressWarnings("ImmutableEnumChecker") // List.of makes it so.
        private final List<String> functions;

        Kind(String... functions) {
            this.functions = List.of(functions);
        }

        static Kind of(String function) {
            return Arrays.stream(values())
                    .filter(kind -> kind.functions.contains(function))
                    .findFirst()
                    .orElseThrow(() -> ApiException.invalid(Arrays.stream(values())
                            .flatMap(kind -> kind.functions.stream())
                            .collect(Collectors.joining(", ", "A token's function is one of ", "."))));
        }

        String noun() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Refuses anything but the one name that the function takes. */
    public static Scope of(
            String function, @Nullable String queue, @Nullable String topic, @Nullable String application) {
        Kind kind = Kind.of(function);
        String target =
                switch (kind) {
                    case QUEUE -> queue == null ? null : new QueueName(queue).value();
                    case TOPIC -> topic;
                    case APPLICATION -> application;
                    case NOTHING -> "";
                };
        long named =
                Stream.of(queue, topic, application).filter(Objects::nonNull).count();
        if (target == null || named != (kind == Kind.NOTHING ? 0 : 1)) {
            throw ApiException.invalid("A token for %s names %s."
                    .formatted(
                            function,
                            kind == Kind.NOTHING ? "no queue, topic or application" : "its " + kind.noun() + " alone"));
        }
        if (kind == Kind.APPLICATION) {
            Names.checkApplication(target);
        } else if (kind == Kind.TOPIC) {
            target = new TopicName(target).value();
        }
        return new Scope(function, target);
    }

    /** The target, if it is of this kind. */
    public @Nullable String target(Kind kind) {
        return Kind.of(function) == kind ? target : null;
    }

    public void checkFunction(String called) {
        if (!function.equals(called)) {
            throw exceeded();
        }
    }

    public void checkTarget(Command<?> command) {
        if (!target.equals(command instanceof Admit admit ? admit.application() : command.resource())) {
            throw exceeded();
        }
    }

    @Override
    public String toString() {
        return target.isEmpty()
                ? function
                : function + " on the " + Kind.of(function).noun() + " " + target;
    }

    private ApiException exceeded() {
        return new ApiException(ErrorCode.ACCESS_DENIED, "This token is good only for " + this + ".");
    }
}
