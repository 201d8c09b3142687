package io.esclusa.blackbox.access;

import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A line of {@code routes.txt}. The request is a template, which a {@link Tenant} fills in. */
record Route(Guard guard, Request template) {
    private static final String FUNCTIONS = "/fn/";

    /** Who is let in. */
    enum Guard {
        /** An account that signs as MNS does. */
        SIGNATURE,
        /** An account with HTTP Basic, or with a token in the URL. */
        KEY,
        OPERATOR,
        /** The operator, or the account that the request names. */
        FIGURES,
        /** The operator, or any account. */
        SESSION,
        PUBLIC
    }

    static List<Route> all() {
        return Unchecked.get(() -> Files.readAllLines(Path.of("src/test/resources/routes.txt"))).stream()
                .filter(line -> line.contains("|") && !line.startsWith("#"))
                .map(Route::parse)
                .toList();
    }

    private static Route parse(String line) {
        List<String> cells = Stream.of(line.split("\\|")).map(String::strip).toList();
        String[] methodAndTarget = cells.get(1).split(" ", 2);
        Request request = Request.of(
                methodAndTarget[0],
                methodAndTarget[1],
                cells.size() > 2 ? cells.get(2).replace('\'', '"') : "");
        for (String header : cells.stream().skip(3).toList()) {
            String[] nameAndValue = header.split(": ", 2);
            request = request.with(nameAndValue[0], nameAndValue[1]);
        }
        return new Route(Guard.valueOf(cells.get(0)), request);
    }

    /** Itself, and if it is a function by name, the event that calls the same function. */
    Stream<Route> forms() {
        if (!template.target().matches(FUNCTIONS + "\\w+")) {
            return Stream.of(this);
        }
        Request event = new Request("POST", FUNCTIONS, Map.of(), template.body())
                .with("ce-specversion", "1.0")
                .with("ce-id", "1")
                .with("ce-source", "/shop")
                .with("ce-type", "esclusa." + function());
        return Stream.of(this, new Route(guard, event));
    }

    /** The function that a URL token would have to be for. */
    String function() {
        String target = template.target();
        if (target.matches(FUNCTIONS + "\\w+")) {
            return target.substring(FUNCTIONS.length());
        }
        String type = template.headers().getOrDefault("ce-type", "");
        return target.startsWith("/forward-auth/")
                ? "admit"
                : type.startsWith("esclusa.") ? type.substring("esclusa.".length()) : "send";
    }

    /** Whether later routes would miss something of the tenant's. */
    boolean destroys() {
        return toString().matches("DELETE /(?!queues/orders/messages).*|.*(delete[A-Z]|unsubscribe|purge|approve).*");
    }

    @Override
    public String toString() {
        return (template.method() + " " + template.target() + " "
                        + template.headers().getOrDefault("ce-type", ""))
                .strip();
    }
}
