package io.esclusa.app.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/**
 * What the build knows about itself.
 *
 * @param schemaDigest changes whenever a migration is added or edited
 */
public record BuildInfo(String version, String schemaDigest) {
    public static BuildInfo read() {
        Properties facts = new Properties();
        try (InputStream in = BuildInfo.class.getResourceAsStream("/build.properties")) {
            facts.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new BuildInfo(facts.getProperty("version"), facts.getProperty("schema-digest"));
    }
}
