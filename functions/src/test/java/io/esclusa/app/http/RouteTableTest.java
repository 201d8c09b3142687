package io.esclusa.app.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.funqy.Funq;
import jakarta.ws.rs.HttpMethod;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The black-box tests of access walk a table of routes. This holds the table to the code. */
class RouteTableTest {
    private static final Path TABLE = Path.of("../native-tests/src/test/resources/routes.txt");
    private static final Path CLASSES = Path.of("target/classes");

    @Test
    void everySurfaceFunctionAndRestMethodIsInTheTable() throws IOException, ClassNotFoundException {
        String table = Files.readString(TABLE);
        List<String> routes = new ArrayList<>();
        for (Class<?> type : classes()) {
            if (Surface.class.isAssignableFrom(type) && !type.isInterface() && !type.isAnonymousClass()) {
                routes.add("[" + type.getSimpleName() + "]");
            }
            Stream.of(type.getDeclaredMethods())
                    .flatMap(RouteTableTest::routesOf)
                    .forEach(routes::add);
        }

        assertThat(routes).contains("[MnsSurface]", "POST /fn/send", "DELETE /queues/{name}", "GET /admin/cluster");
        assertThat(routes)
                .filteredOn(route -> !lineOf(route).matcher(table).find())
                .as("the routes that %s lacks", TABLE)
                .isEmpty();
    }

    private static Stream<String> routesOf(Method method) {
        Funq function = method.getAnnotation(Funq.class);
        if (function != null) {
            return Stream.of("POST /fn/" + (function.value().isEmpty() ? method.getName() : function.value()));
        }
        String path = Stream.of(
                        method.getDeclaringClass().getAnnotation(jakarta.ws.rs.Path.class),
                        method.getAnnotation(jakarta.ws.rs.Path.class))
                .filter(Objects::nonNull)
                .map(part -> part.value().replaceFirst("^/?", "/"))
                .collect(Collectors.joining())
                .replace("/internal/mns-account", "/");
        return Stream.of(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(verb -> verb.value() + " " + path);
    }

    private static Pattern lineOf(String route) {
        return Pattern.compile(Stream.of(route.split("\\{\\w+}", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining("[^/?\\s]+", "", "[?\\s]")));
    }

    private static List<Class<?>> classes() throws IOException, ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(CLASSES)) {
            for (Path file :
                    files.filter(name -> name.toString().endsWith(".class")).toList()) {
                String name = CLASSES.relativize(file)
                        .toString()
                        .replaceFirst("\\.class$", "")
                        .replace('/', '.');
                classes.add(Class.forName(name, false, RouteTableTest.class.getClassLoader()));
            }
        }
        return classes;
    }
}
