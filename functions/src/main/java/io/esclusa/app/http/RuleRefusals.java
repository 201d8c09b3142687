package io.esclusa.app.http;

import io.esclusa.flow.FlowRule;
import io.esclusa.flow.Refusal;
import java.util.HashMap;
import java.util.Map;

/** What a flow rule changes in the usual 429. */
final class RuleRefusals {
    /** A page may have styles and embedded images, but it runs no script, loads nothing, and has no origin. */
    private static final String INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

    private RuleRefusals() {}

    static Reply adapt(Reply usual, FlowRule rule) {
        Map<String, String> headers = new HashMap<>(usual.headers());
        headers.put("x-esclusa-rule", rule.name());
        Refusal custom = rule.refusal();
        if (custom == null) {
            return new Reply(usual.status(), usual.body(), usual.requestId(), headers);
        }
        headers.put("Content-Type", withCharset(custom.contentType()));
        headers.put("Content-Security-Policy", INERT);
        headers.put("X-Content-Type-Options", "nosniff");
        headers.put("Cache-Control", "no-store");
        return new Reply(custom.status(), custom.body(), usual.requestId(), headers);
    }

    /** The body goes out in UTF-8, which browsers do not assume of text. */
    private static String withCharset(String contentType) {
        return contentType.startsWith("text/") && !contentType.contains(";")
                ? contentType + "; charset=utf-8"
                : contentType;
    }
}
