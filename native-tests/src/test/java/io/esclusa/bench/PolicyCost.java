package io.esclusa.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.bench.peers.Contender;
import io.esclusa.bench.peers.Esclusa;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.harness.Product;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * What the policies cost when they refuse nothing. The product has no switch that turns them off, so this builds a copy
 * of the jar with the checks cut out of its source, and races the two.
 */
public final class PolicyCost {
    private static final Path BUILT = Product.CHECKOUT.resolve("functions/target");
    private static final Path SOURCE = Product.CHECKOUT.resolve("src/main/java/io/esclusa");

    private record Cut(String file, String from, String to) {}

    private static final List<Cut> CUTS = List.of(
            new Cut("pipeline/Pipeline.java", "this.gates = gates;", "this.gates = List.of();"),
            new Cut("pipeline/Pipeline.java", "this.witnesses = witnesses;", "this.witnesses = List.of();"),
            // With no label, neither the guard's tallies nor its look-up in the database take place.
            new Cut("message/Recipient.java", "equals(SERVER) ? null", "true ? null"));

    private PolicyCost() {}

    public static void main(String[] arguments) throws Exception {
        try (Esclusa checked = new Esclusa("jar", 1);
                Esclusa unchecked = new Esclusa("with the checks cut out", Esclusa.launcherIn(buildUnchecked()), 1)) {
            addRulesThatRefuseNothing(checked);
            for (Shape shape : List.of(Shape.SINGLES, Shape.BATCHES)) {
                System.out.println(shape.batch() + " to a call");
                checked.warmUp(shape);
                unchecked.warmUp(shape);
                List<Score> scores = Contender.race(List.of(checked, unchecked), shape, 7, Duration.ofSeconds(3));
                System.out.printf(
                        "  with every policy on: %.1f%% of the rate%n",
                        100 * scores.get(0).perSecond() / scores.get(1).perSecond());
            }
        }
        System.exit(0);
    }

    private static void addRulesThatRefuseNothing(Esclusa esclusa) {
        for (String operation : List.of("SendMessage", "ReceiveMessage", "DeleteMessage")) {
            for (String name : List.of(operation, "Batch" + operation)) {
                esclusa.cluster()
                        .a()
                        .operator()
                        .succeed(
                                "PUT",
                                "/admin/flow-rules/" + name,
                                Json.of("{'interface':'%s','qps':1000000,'effect':'FAST_FAILURE'}", name));
            }
        }
    }

    private static Path buildUnchecked() throws IOException, InterruptedException {
        Path home = Files.createTempDirectory(Product.TARGET, "unchecked");
        new ProcessBuilder("cp", "-R", BUILT + "/bin", BUILT + "/quarkus-app", home.toString())
                .inheritIO()
                .start()
                .waitFor();
        Path libraries = home.resolve("quarkus-app/lib");
        List<Path> jars = filesIn(libraries, ".jar");
        List<String> compile = new ArrayList<>(List.of(
                "-proc:none",
                "-d",
                home.resolve("classes").toString(),
                "-cp",
                jars.stream().map(Path::toString).collect(Collectors.joining(":"))));
        for (Cut cut : CUTS) {
            Path copy = home.resolve(Path.of(cut.file()).getFileName());
            String text = Files.readString(Files.exists(copy) ? copy : SOURCE.resolve(cut.file()));
            assertThat(text).contains(cut.from());
            compile.add(
                    Files.writeString(copy, text.replace(cut.from(), cut.to())).toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, compile.stream().distinct().toArray(String[]::new)))
                .isZero();
        Path core = jars.stream()
                .filter(jar -> jar.getFileName().toString().contains("esclusa-core"))
                .findFirst()
                .orElseThrow();
        try (FileSystem jar = FileSystems.newFileSystem(core)) {
            for (Path compiled : filesIn(home.resolve("classes"), ".class")) {
                Files.copy(
                        compiled,
                        jar.getPath(home.resolve("classes").relativize(compiled).toString()),
                        StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return home;
    }

    private static List<Path> filesIn(Path directory, String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(file -> file.toString().endsWith(suffix)).toList();
        }
    }
}
