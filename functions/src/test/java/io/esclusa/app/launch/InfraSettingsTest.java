package io.esclusa.app.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A misspelt variable would be ignored without a word, so those in infra/ are held against the program. */
class InfraSettingsTest {
    private static final Pattern VARIABLE = Pattern.compile("\\b(ESCLUSA|QUARKUS)_[A-Z0-9_]+");

    @Test
    void theProgramReadsEverySettingThatInfraNames() throws IOException {
        Set<String> read = new TreeSet<>(readAtLaunch());
        CoreSettings.all().stream().map(CoreSettings.Variable::name).forEach(read::add);
        configured().stream().map(CoreSettings::variable).forEach(read::add);

        assertThat(namedInInfra())
                .contains("ESCLUSA_DB_URL", "QUARKUS_HTTP_HOST")
                .isSubsetOf(read);
        assertThat(read).contains("ESCLUSA_MAINTENANCE_INTERVAL_MILLIS");
    }

    private static Set<String> namedInInfra() throws IOException {
        Set<String> named = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("../infra"))) {
            for (Path file : files.filter(InfraSettingsTest::isSource).toList()) {
                VARIABLE.matcher(Files.readString(file))
                        .results()
                        .map(MatchResult::group)
                        .forEach(named::add);
            }
        }
        return named;
    }

    /** Not what a deployment leaves there, such as a provider's executable. */
    private static boolean isSource(Path file) {
        return Files.isRegularFile(file) && !file.toString().contains("/.");
    }

    /** The names that {@link Environment} asks for. */
    private static Set<String> readAtLaunch() {
        Set<String> asked = new HashSet<>();
        Environment environment = new Environment(new HashMap<>() {
            @Override
            public String get(Object name) {
                asked.add(name.toString());
                return null;
            }
        });
        environment.database();
        environment.operatorToken();
        environment.dataDirectory();
        return asked;
    }

    /** Of Quarkus's settings, infra/ may name those that the program gives a default. */
    private static Set<String> configured() throws IOException {
        Properties properties = new Properties();
        try (InputStream in = Files.newInputStream(Path.of("src/main/resources/application.properties"))) {
            properties.load(in);
        }
        return properties.stringPropertyNames();
    }
}
