package io.esclusa.app.http;

import io.esclusa.page.Page;
import io.esclusa.quota.Application;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Quota applications, newest first. */
public record ApplicationPage(
        List<Application> applications, @Nullable String nextMarker) {
    public static ApplicationPage of(Page<Application> page) {
        return new ApplicationPage(page.entries(), page.nextMarker());
    }
}
