package io.esclusa.blackbox.infra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.esclusa.blackbox.harness.Child;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Has each platform's own program check a copy of infra/, as far as it can with no network and no daemon. */
@DisabledIfSystemProperty(named = "esclusa.form", matches = "native", disabledReason = "The jar's run has checked it")
class InfraIT {
    private static final Pattern PROVIDER = Pattern.compile("provider\\[(.*/hashicorp/aws)]");

    @TempDir
    private Path work;

    @BeforeEach
    void copyInfra() {
        run(work, Map.of(), "cp", "-R", Product.CHECKOUT.resolve("infra").toString(), ".");
    }

    @Test
    void theLambdaModuleIsFormattedAndValidForTheProvidersSchema() throws IOException {
        need("tofu");
        Optional<Path> provider = installedProvider();
        assumeTrue(
                provider.isPresent() || "true".equals(System.getenv("CI")),
                "conda-forge's terraform-provider-aws is not installed beside tofu");
        Path module = work.resolve("infra/lambda");
        Map<String, String> offline = Map.of("AWS_EC2_METADATA_DISABLED", "true", "TF_CLI_ARGS", "-no-color");

        Matcher address = PROVIDER.matcher(run(module, offline, "tofu", "providers"));
        assertThat(address.find()).isTrue();
        Path build = provider.orElseThrow();
        Path versionAndPlatform = build.getParent().getParent().relativize(build);
        Path mirrored = work.resolve("mirror").resolve(address.group(1)).resolve(versionAndPlatform);
        Files.createDirectories(mirrored.getParent());
        Files.createSymbolicLink(mirrored, build);

        run(module, offline, "tofu", "fmt", "-check", "-diff");
        // With this option, tofu looks for providers nowhere else.
        run(module, offline, "tofu", "init", "-backend=false", "-plugin-dir=" + work.resolve("mirror"));
        assertThat(run(module, offline, "tofu", "validate")).contains("The configuration is valid.");
    }

    @ParameterizedTest
    @CsvSource({"always-on, 1, * * * * *", "scale-to-zero, 0, */5 * * * *"})
    void aKnativeOverlayBuildsWithItsScaleItsTimerAndItsTokens(String overlay, int minimum, String schedule)
            throws IOException {
        need("kustomize");
        Path knative = work.resolve("infra/knative");
        Files.writeString(
                knative.resolve("base/tokens.env"), "MAINTAIN_TOKEN=m\nORDERS_TOKEN=o\nUNDELIVERED_TOKEN=u\n");

        assertThat(run(knative, Map.of(), "kustomize", "build", overlay))
                .contains("min-scale: \"" + minimum + "\"", "schedule: '" + schedule + "'")
                .contains("/fn/maintain?token=m\n", "/events/orders?token=o\n", "/events/undelivered?token=u\n")
                .doesNotContain("kind: ConfigMap", "from-tokens.env");
    }

    @Test
    void composeDescribesADatabaseAndTwoInstances() {
        need("docker-compose");
        Map<String, String> secrets = Stream.of(
                        "POSTGRES_PASSWORD",
                        "ESCLUSA_MASTER_KEY",
                        "ESCLUSA_ADMIN_TOKEN",
                        "ESCLUSA_ACCESS_KEY_ID",
                        "ESCLUSA_ACCESS_KEY_SECRET")
                .collect(Collectors.toMap(name -> name, name -> "secret"));

        assertThat(run(work.resolve("infra/compose"), secrets, "docker-compose", "config", "--services")
                        .lines())
                .containsExactlyInAnyOrder("postgres", "esclusa-1", "esclusa-2");
    }

    private static void need(String program) {
        assumeTrue(Programs.expected(program), program + " is not on the PATH");
    }

    /** The directory of its executable. Conda puts it under plugins/, beside the bin/ that holds tofu. */
    private Optional<Path> installedProvider() throws IOException {
        Path tofu = Path.of(run(work, Map.of(), "sh", "-c", "command -v tofu").strip());
        Path plugins = tofu.getParent().resolveSibling("plugins");
        if (!Files.isDirectory(plugins)) {
            return Optional.empty();
        }
        try (Stream<Path> found = Files.walk(plugins)) {
            return found.filter(file -> file.getFileName().toString().startsWith("terraform-provider-aws"))
                    .map(Path::getParent)
                    .findFirst();
        }
    }

    /** Returns the output. Of the environment only the PATH is passed on, so no program finds a cloud's credentials. */
    private String run(Path directory, Map<String, String> variables, String... command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("HOME", work.toString());
        builder.environment().putAll(variables);
        try (Child child = new Child(command[0], builder)) {
            int status = child.awaitExit();
            assertThat(status).as("%s said:%n%s", List.of(command), child.log()).isZero();
            return child.log();
        }
    }
}
