package io.esclusa.blackbox.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The packaged program under test, in the form that the system property {@code esclusa.form} names. */
public final class Product {
    /** The root of the checkout. Tests and benchmarks run in native-tests/. */
    public static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    /** Where tests keep what they write. */
    public static final Path TARGET = Path.of("target").toAbsolutePath();

    private Product() {}

    public static boolean isNative() {
        return form().equals("native");
    }

    /** Either {@code jar} or {@code native}. */
    public static String form() {
        return System.getProperty("esclusa.form", "jar");
    }

    /** The command line that runs the program with these arguments. */
    public static List<String> command(String... arguments) {
        return command(form(), List.of(arguments));
    }

    public static List<String> command(String form, List<String> arguments) {
        Stream<String> program =
                switch (form) {
                    case "native" -> Stream.of(built("esclusa"));
                    case "jar" -> java(built("quarkus-app/quarkus-run.jar"));
                    default -> throw new IllegalArgumentException("The form is jar or native, not " + form);
                };
        return Stream.concat(program, arguments.stream()).toList();
    }

    private static Stream<String> java(String jar) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Stream<String> options = Pattern.compile(" ").splitAsStream(System.getProperty("esclusa.jvm-options", ""));
        return Stream.of(Stream.of(java), options.filter(option -> !option.isEmpty()), Stream.of("-jar", jar))
                .flatMap(words -> words);
    }

    private static String built(String name) {
        Path file = CHECKOUT.resolve("functions/target").resolve(name);
        if (!Files.exists(file)) {
            throw new IllegalStateException(file + " has not been built");
        }
        return file.toString();
    }
}
