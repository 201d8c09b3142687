package io.esclusa.message;

import io.esclusa.error.ApiException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who receives: an access key, and the id that the client gave itself, or an empty one. */
public record Recipient(String accessKeyId, String consumerId) {
    /** The server itself, when it pushes. It is no consumer. */
    public static final Recipient SERVER = new Recipient("", "");

    private static final Pattern CONSUMER_ID = Pattern.compile("[\\x20-\\x7E]{0,128}");

    public static void checkConsumerId(String consumerId) {
        if (!CONSUMER_ID.matcher(consumerId).matches()) {
            throw ApiException.invalid("consumerId (x-mns-consumer-id) is at most 128 printable ASCII characters.");
        }
    }

    public static Recipient ofLabel(String label) {
        int slash = label.indexOf('/');
        return new Recipient(label.substring(0, slash), label.substring(slash + 1));
    }

    /** The stored form, which the server does not have. A key id has no slash in it. */
    public @Nullable String label() {
        return equals(SERVER) ? null : accessKeyId + "/" + consumerId;
    }
}
