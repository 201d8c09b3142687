package io.esclusa.topic;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.queue.QueueName;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a subscription delivers. */
public sealed interface Endpoint {
    /** As it was given. */
    String text();

    /** A queue of the topic's own account, whatever region and account the text names: SDKs make those up. */
    record ToQueue(String text, QueueName queue) implements Endpoint {
        private static final Pattern SHAPE = Pattern.compile("(?:acs:mns:[\\w.-]{0,64}:[\\w.-]{0,64}:/?)?queues/(.*)");
    }

    /** An HTTP server. */
    record ToUrl(TargetUrl url) implements Endpoint {
        @Override
        public String text() {
            return url.text();
        }
    }

    static Endpoint parse(String given) {
        String text = given.strip();
        Matcher queue = ToQueue.SHAPE.matcher(text);
        if (queue.matches()) {
            return new ToQueue(text, new QueueName(queue.group(1)));
        }
        if (text.matches("(?is)(mail|sms):.*")) {
            throw invalid("Mail and SMS endpoints are not supported. Subscribe a queue or an HTTP URL.");
        }
        return TargetUrl.parse(text)
                .map(ToUrl::new)
                .orElseThrow(() ->
                        invalid("An Endpoint is acs:mns:{region}:{account}:queues/{queue}, or it " + TargetUrl.RULE));
    }

    static ApiException invalid(String message) {
        return new ApiException(ErrorCode.ENDPOINT_INVALID, message);
    }
}
