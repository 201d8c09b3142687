package io.esclusa.blackbox.access;

import io.esclusa.blackbox.client.Request;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The ways to damage a request in one place. Placeholders stay whole or go, so no damage makes up a URL to call. */
final class Damage {
    static final List<String> OTHER_METHODS = List.of("HEAD", "OPTIONS", "PATCH", "TRACE");

    private static final Pattern PIECE = Pattern.compile("\\{\\w+}|[\\w.-]+|.");

    /** A word, unless it is the name of a field, a query item or an element. */
    private static final Pattern VALUE = Pattern.compile("\\{\\w+}|(?<![\\w.-])[\\w.-]++(?!\":|=|>)");

    /** Damage to this much of a target would only make it one that nothing serves. */
    private static final Pattern ROOT = Pattern.compile("/(fn/\\w*|admin/(usage/)?[\\w-]+|[\\w-]*)");

    private static final String PUNCTUATION = "<>/&#;\"'{}[]:,=%?!\\ \t";
    private static final List<String> AWKWARD = List.of(
            "",
            " ",
            "0",
            "-1",
            "1.5",
            "2147483647",
            "2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "1e308",
            "1e999",
            "1e-999",
            "1e9999999999",
            "NaN",
            "\"NaN\"",
            "\"Infinity\"",
            "null",
            "true",
            "[]",
            "[null]",
            "{}",
            "\\u0000",
            "a\\ud800",
            "\\uffff",
            "\\n",
            "a%00",
            "%ff",
            "%0A",
            "%2F",
            "%",
            "..",
            "*",
            "&#0;",
            "&#xD800;",
            "&#x85;",
            "<a/>",
            "\0",
            "é",
            "😀",
            "x".repeat(300),
            "7".repeat(1500));

    private final Random random;

    Damage(long seed) {
        random = new Random(seed);
    }

    /** Each value swapped for each awkward one, and each piece dropped, doubled and interrupted; in a seeded order. */
    List<Request> to(Request good) {
        List<Request> damaged = new ArrayList<>();
        String root =
                ROOT.matcher(good.target()).results().findFirst().orElseThrow().group();
        to(good.target().substring(root.length()))
                .forEach(rest -> damaged.add(
                        new Request(good.method(), root + fitForTarget(rest), good.headers(), good.body())));
        to(good.body().toString())
                .forEach(body ->
                        damaged.add(new Request(good.method(), good.target(), good.headers(), Buffer.buffer(body))));
        good.headers().keySet().forEach(name -> damaged.addAll(toHeader(good, name)));
        OTHER_METHODS.forEach(method -> damaged.add(new Request(method, good.target(), good.headers(), good.body())));
        Collections.shuffle(damaged, random);
        return damaged;
    }

    List<Request> toHeader(Request good, String name) {
        return to(good.headers().get(name)).stream()
                .map(value -> good.with(name, value.replace("\0", "").strip()))
                .toList();
    }

    private List<String> to(String text) {
        List<String> damaged = new ArrayList<>();
        VALUE.matcher(text)
                .results()
                .forEach(value -> AWKWARD.forEach(other -> damaged.add(replace(text, value, other))));
        PIECE.matcher(text).results().forEach(piece -> {
            damaged.add(replace(text, piece, ""));
            damaged.add(replace(text, piece, piece.group().repeat(2)));
            damaged.add(replace(text, piece, PUNCTUATION.charAt(random.nextInt(PUNCTUATION.length())) + piece.group()));
        });
        return damaged;
    }

    private static String replace(String text, MatchResult part, String other) {
        return text.substring(0, part.start()) + other + text.substring(part.end());
    }

    /** The request line must still be one. */
    private static String fitForTarget(String text) {
        return text.replace(" ", "%20").replace("\t", "%09").replace("\0", "%00");
    }
}
