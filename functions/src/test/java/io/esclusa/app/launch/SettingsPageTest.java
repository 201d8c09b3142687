package io.esclusa.app.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SettingsPageTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\|([^|]*)\\|");

    @Test
    void theSettingsPageListsExactlyTheProgramsSettingsWithTheirDefaults() throws IOException {
        Stream<CoreSettings.Variable> listed = ROW.matcher(Files.readString(Path.of("../docs/settings.md")))
                .results()
                .map(row -> new CoreSettings.Variable(row.group(1), row.group(2).strip()));

        assertThat(listed).containsExactlyInAnyOrderElementsOf(CoreSettings.all());
    }
}
