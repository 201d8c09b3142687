package io.esclusa.app.event;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a {@code Content-Type} says of the data. */
final class MediaTypes {
    private static final Pattern JSON = Pattern.compile(".*[/+]json");
    private static final Pattern TEXT = Pattern.compile("text/.*|.*[/+]xml");
    private static final Pattern OTHER_CHARSET = Pattern.compile("(?i)charset=\"?+(?!utf-8)");

    private MediaTypes() {}

    /** In lower case and without parameters. Empty if there is none. */
    static String essence(@Nullable String mediaType) {
        return mediaType == null ? "" : mediaType.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    static boolean isJson(@Nullable String mediaType) {
        return JSON.matcher(essence(mediaType)).matches();
    }

    static boolean isUtf8Text(@Nullable String mediaType) {
        return mediaType != null
                && TEXT.matcher(essence(mediaType)).matches()
                && !OTHER_CHARSET.matcher(mediaType).find();
    }
}
