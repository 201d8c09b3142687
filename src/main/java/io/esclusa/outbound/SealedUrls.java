package io.esclusa.outbound;

import io.esclusa.account.MasterKey;
import java.util.Base64;

/**
 * URLs as the tables hold them. Any part of one may be the target's secret, so all of it is encrypted, and it opens
 * only for the account that gave it. Any thread may call this.
 */
public record SealedUrls(MasterKey masterKey) {
    /** The owner of alerts' webhooks. No account has this id. */
    public static final long OPERATOR = 0;

    /** The tables' constraints know it too. */
    private static final String PREFIX = "sealed:";

    public String seal(long ownerId, String url) {
        return PREFIX + Base64.getEncoder().encodeToString(masterKey.seal(label(ownerId), url));
    }

    public String open(long ownerId, String sealed) {
        return masterKey
                .open(label(ownerId), Base64.getDecoder().decode(sealed.substring(PREFIX.length())))
                .orElseThrow(() -> new IllegalStateException("The master key does not open a " + label(ownerId)));
    }

    public TargetUrl target(long ownerId, String sealed) {
        return TargetUrl.parse(open(ownerId, sealed)).orElseThrow();
    }

    private static String label(long ownerId) {
        return "URL of account " + ownerId;
    }
}
