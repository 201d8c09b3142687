package io.esclusa.usage;

import io.esclusa.error.Range;
import io.vertx.sqlclient.Row;
import org.jspecify.annotations.Nullable;

/** The last so many seconds, over which a rate is taken. */
public record Recent(int seconds) {
    public static final Range SECONDS = new Range("seconds", 1, 300, "");
    public static final Recent DEFAULT = new Recent(10);

    public Recent {
        SECONDS.check(seconds);
    }

    public static Recent of(@Nullable Integer seconds) {
        return seconds == null ? DEFAULT : new Recent(seconds);
    }

    double perSecond(Row row, String column) {
        return row.getDouble(column) / seconds;
    }
}
