package io.esclusa.throttle;

import io.esclusa.error.ApiException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * Request ids: 24 upper-case hex digits. SDK exceptions show the id but not our headers, so its first two digits name
 * the policy that refused the call, or are 00. The next eight are the epoch second, and the rest is random.
 */
public final class RequestIds {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final Pattern SHAPE = Pattern.compile("[0-9A-Fa-f]{24}");

    private RequestIds() {}

    public static String next() {
        return withCode(0);
    }

    public static String of(Throwable failure) {
        return withCode(
                failure instanceof Throttled throttled ? throttled.policy().code() : 0);
    }

    /** The policy that refused the call with this id, if one did. */
    public static Optional<Policy> policyOf(String requestId) {
        int code = (int) digits(requestId, 0, 2);
        return Arrays.stream(Policy.values()).filter(p -> p.code() == code).findFirst();
    }

    /** When the call with this id was answered, by its instance's clock. */
    public static long epochSecondOf(String requestId) {
        return digits(requestId, 2, 10);
    }

    private static long digits(String requestId, int from, int to) {
        if (!SHAPE.matcher(requestId).matches()) {
            throw ApiException.invalid("A request id is 24 hexadecimal digits.");
        }
        return HexFormat.fromHexDigitsToLong(requestId, from, to);
    }

    private static String withCode(int code) {
        ByteBuffer id = ByteBuffer.allocate(12);
        id.putLong(4, ThreadLocalRandom.current().nextLong());
        id.put((byte) code).putInt((int) (System.currentTimeMillis() / 1000));
        return HEX.formatHex(id.array());
    }
}
