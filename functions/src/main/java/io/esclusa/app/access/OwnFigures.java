package io.esclusa.app.access;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The reads of the operator's API that show one account and nothing else. */
final class OwnFigures {
    private static final String NAME = "([A-Za-z0-9-]+)";
    private static final Pattern NAMED_IN_PATH = Pattern.compile("/admin/accounts/" + NAME + "/(?:consumers|guard)");
    private static final Pattern NAMED_IN_QUERY = Pattern.compile("/admin/(?:alerts|quota-applications|usage/"
            + "(?:history|accounts|queues|topics|interfaces|throttled|requests/[0-9A-Fa-f]+))");
    /** One spelling only, with the account first and once, so that no later parser can read it another way. */
    private static final Pattern QUERY = Pattern.compile(
            "account=" + NAME + "(?:&(?:seconds|stepSeconds|prefix|marker|pageSize|application|status)=[^&;#]*){0,7}");

    private OwnFigures() {}

    /** The account that a read shows, or null if the read is the operator's alone. The query is as it was sent. */
    static @Nullable String ownerOf(String path, @Nullable String rawQuery) {
        if (NAMED_IN_QUERY.matcher(path).matches()) {
            return rawQuery == null ? null : nameIn(QUERY.matcher(rawQuery));
        }
        return nameIn(NAMED_IN_PATH.matcher(path));
    }

    private static @Nullable String nameIn(Matcher matcher) {
        return matcher.matches() ? matcher.group(1) : null;
    }
}
