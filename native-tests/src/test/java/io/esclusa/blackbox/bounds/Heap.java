package io.esclusa.blackbox.bounds;

import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import java.util.ArrayList;
import java.util.List;

/** A server with a heap of a given size, and what it says of its use. */
final class Heap {
    private Heap() {}

    /** The JVM and the native executable both take the option first. */
    static Launch of(int mebibytes, Database database) {
        Launch launch = Launch.on(database);
        List<String> command = new ArrayList<>(launch.command());
        command.addAll(1, List.of("-Xmx" + mebibytes + "m", "-XX:+ExitOnOutOfMemoryError"));
        return launch.running(command);
    }

    static long used(Instance instance, String part) {
        return gauge(instance, "esclusa_budget_used{of=\"" + part + "\"");
    }

    static long limit(Instance instance, String part) {
        return gauge(instance, "esclusa_budget_limit{of=\"" + part + "\"");
    }

    static long gauge(Instance instance, String series) {
        String line = instance.endpoint()
                .send(Request.of("GET", "/q/metrics").with("Authorization", "Bearer " + Launch.ADMIN_TOKEN))
                .expect(200)
                .body()
                .lines()
                .filter(sample -> sample.startsWith(series))
                .findFirst()
                .orElseThrow();
        return (long) Double.parseDouble(line.substring(line.lastIndexOf(' ')));
    }
}
