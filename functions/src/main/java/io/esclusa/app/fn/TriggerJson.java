package io.esclusa.app.fn;

import io.esclusa.page.Page;
import io.esclusa.trigger.Trigger;
import io.esclusa.trigger.TriggerAttributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trigger. Its two times are epoch milliseconds. */
public record TriggerJson(
        String trigger,
        String queue,
        String url,
        int ratePerSecond,
        int concurrency,
        int timeoutSeconds,
        String eventType,
        @Nullable String contentType,
        boolean enabled,
        long createTime,
        long lastModifyTime) {

    /** Part of a listing. */
    public record TriggerPage(
            List<TriggerJson> triggers, @Nullable String nextMarker) {
        public static TriggerPage of(Page<Trigger> page) {
            return new TriggerPage(page.entries().stream().map(TriggerJson::of).toList(), page.nextMarker());
        }
    }

    public static TriggerJson of(Trigger trigger) {
        TriggerAttributes attributes = trigger.attributes();
        return new TriggerJson(
                trigger.name().value(),
                attributes.queue().value(),
                attributes.url().text(),
                attributes.ratePerSecond(),
                attributes.concurrency(),
                attributes.timeoutSeconds(),
                attributes.eventType(),
                attributes.contentType(),
                attributes.enabled(),
                trigger.createdAtMillis(),
                trigger.modifiedAtMillis());
    }
}
