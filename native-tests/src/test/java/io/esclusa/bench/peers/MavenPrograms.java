package io.esclusa.bench.peers;

import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts Java programs that are published as Maven artifacts, each on its own class path. */
final class MavenPrograms {
    private MavenPrograms() {}

    /** The command line up to the main class. */
    static List<String> java(String group, String artifact, String version) {
        Path directory = Product.TARGET.resolve("peers").resolve(artifact + "-" + version);
        Path classPath = directory.resolve("classpath");
        return Unchecked.get(() -> {
            if (!Files.exists(classPath)) {
                Files.writeString(
                        Files.createDirectories(directory).resolve("pom.xml"), """
                        <project><modelVersion>4.0.0</modelVersion><groupId>peer</groupId><artifactId>peer</artifactId><version>1</version>
                        <dependencies><dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency></dependencies>
                        </project>""".formatted(group, artifact, version));
                new ProcessBuilder(
                                "mvn",
                                "-B",
                                "-q",
                                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
                                "-Dmdep.outputFile=" + classPath)
                        .directory(directory.toFile())
                        .inheritIO()
                        .start()
                        .waitFor();
            }
            return List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-cp",
                    Files.readString(classPath));
        });
    }
}
