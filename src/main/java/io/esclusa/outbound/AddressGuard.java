package io.esclusa.outbound;

import io.smallrye.common.net.CidrAddress;
import io.smallrye.common.net.Inet;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;

/**
 * Decides which addresses an account may make the server call: public ones, and the ranges that the operator allows.
 * It looks up no names. Any thread may call it.
 */
public final class AddressGuard {
    /** IANA's special-purpose ranges that are not globally reachable, multicast, and tunnels to such addresses. */
    private static final List<String> NOT_PUBLIC = List.of(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            // Azure's platform address, which is inside a public range.
            "168.63.129.16/32",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.88.99.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "2001::/23",
            "2001:db8::/32",
            "2002::/16",
            "3fff::/20");

    private static final int IPV4_BYTES = 4;
    private static final int IPV6_BYTES = 16;

    private final List<CidrAddress> notPublic = ranges(NOT_PUBLIC);
    private final CidrAddress globalUnicast = range("2000::/3");
    private final CidrAddress nat64 = range("64:ff9b::/96");
    private final List<CidrAddress> allowed;

    public AddressGuard(PushSettings settings) {
        allowed = ranges(settings.allowedRanges().orElse(List.of()));
    }

    public boolean allows(InetAddress address) {
        byte[] bytes = reachedBy(address);
        return isIn(allowed, bytes)
                || ((bytes.length == IPV4_BYTES || globalUnicast.matches(bytes)) && !isIn(notPublic, bytes));
    }

    /** Whether the URL is refused on its face. What a name stands for is checked at each push. */
    public boolean refuses(TargetUrl url) {
        String host = url.host();
        InetAddress literal = Inet.parseInetAddress(host.equalsIgnoreCase("localhost") ? "127.0.0.1" : host);
        return literal != null && !allows(literal);
    }

    /** Why {@code field} is refused. */
    public static String refusal(String field) {
        return field + " is not a public address. The operator can allow it with ESCLUSA_PUSH_ALLOWED_RANGES.";
    }

    /** An IPv4-mapped or NAT64 address is judged as the IPv4 address that it stands for. */
    private byte[] reachedBy(InetAddress address) {
        try {
            // The JDK unwraps a mapped address here.
            byte[] bytes = InetAddress.getByAddress(address.getAddress()).getAddress();
            return bytes.length == IPV6_BYTES && nat64.matches(bytes)
                    ? Arrays.copyOfRange(bytes, IPV6_BYTES - IPV4_BYTES, IPV6_BYTES)
                    : bytes;
        } catch (UnknownHostException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static boolean isIn(List<CidrAddress> ranges, byte[] address) {
        return ranges.stream().anyMatch(range -> range.matches(address));
    }

    private static List<CidrAddress> ranges(List<String> texts) {
        return texts.stream().map(AddressGuard::range).toList();
    }

    private static CidrAddress range(String text) {
        CidrAddress range = Inet.parseCidrAddress(text.strip());
        if (range == null) {
            throw new IllegalArgumentException(
                    "ESCLUSA_PUSH_ALLOWED_RANGES takes ranges such as 10.0.0.0/8 or ::1/128, not " + text + ".");
        }
        return range;
    }
}
