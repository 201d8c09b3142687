package io.esclusa.app.launch;

import io.esclusa.Settings;
import io.smallrye.config.WithDefault;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The variables behind {@link Settings}. */
final class CoreSettings {
    private CoreSettings() {}

    /** The default is empty if there is none. */
    record Variable(String name, String defaultValue) {}

    static List<Variable> all() {
        return under("esclusa", Settings.class).toList();
    }

    static String variable(String property) {
        return property.replaceAll("\\W", "_").toUpperCase(Locale.ROOT);
    }

    private static Stream<Variable> under(String prefix, Class<?> group) {
        return Arrays.stream(group.getMethods())
                .filter(method -> !method.isDefault())
                .flatMap(method -> {
                    String name = prefix + "." + method.getName().replaceAll("[A-Z]", "-$0");
                    return method.getReturnType().getSimpleName().endsWith("Settings")
                            ? under(name, method.getReturnType())
                            : Stream.of(new Variable(variable(name), defaultOf(method)));
                });
    }

    private static String defaultOf(Method method) {
        WithDefault given = method.getAnnotation(WithDefault.class);
        return given == null ? "" : given.value();
    }
}
