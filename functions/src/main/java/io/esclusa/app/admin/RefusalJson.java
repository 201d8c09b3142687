package io.esclusa.app.admin;

import io.esclusa.flow.Refusal;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "The answer to a refused request, in place of the usual 429")
public record RefusalJson(
        @Schema(minimum = "400", maximum = "599", defaultValue = "429") @Nullable
        Integer status,

        @Schema(defaultValue = "text/plain") @Nullable String contentType,
        @Schema(maxLength = 16_384) @Nullable String body) {

    static @Nullable RefusalJson of(@Nullable Refusal refusal) {
        return refusal == null ? null : new RefusalJson(refusal.status(), refusal.contentType(), refusal.body());
    }

    static @Nullable Refusal toRefusal(@Nullable RefusalJson json) {
        return json == null ? null : Refusal.of(json.status(), json.contentType(), json.body());
    }
}
