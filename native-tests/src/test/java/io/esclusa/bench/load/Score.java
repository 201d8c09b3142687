package io.esclusa.bench.load;

import io.esclusa.blackbox.harness.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/**
 * One timed run.
 *
 * @param cpuMicros of the whole machine, load generator and database included, for each unit of work
 * @param p50Millis of one request
 */
public record Score(double perSecond, double cpuMicros, double p50Millis, double p99Millis) {

    /** The run whose rate is in the middle. */
    public static Score median(List<Score> runs) {
        return runs.stream()
                .sorted(Comparator.comparingDouble(Score::perSecond))
                .toList()
                .get(runs.size() / 2);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%,9.0f/s %7.1f us CPU  p50 %6.2f ms  p99 %7.2f ms",
                perSecond,
                cpuMicros,
                p50Millis,
                p99Millis);
    }

    /** Times a run from its creation. */
    public static final class Watch {
        private static final int MICROS_PER_TICK = 10_000;

        private final long startNanos = System.nanoTime();
        private final long startCpuMicros = machineCpuMicros();

        public Score stop(double units, Histogram latencyMicros) {
            return new Score(
                    units * 1e9 / (double) (System.nanoTime() - startNanos),
                    (double) (machineCpuMicros() - startCpuMicros) / units,
                    (double) latencyMicros.getValueAtPercentile(50) / 1000,
                    (double) latencyMicros.getValueAtPercentile(99) / 1000);
        }

        /** The user, nice, system, irq and softirq columns of Linux's totals. */
        private static long machineCpuMicros() {
            String[] ticks = Unchecked.get(() -> Files.readAllLines(Path.of("/proc/stat")))
                    .get(0)
                    .split(" +", -1);
            return IntStream.of(1, 2, 3, 6, 7)
                            .mapToLong(column -> Long.parseLong(ticks[column]))
                            .sum()
                    * MICROS_PER_TICK;
        }
    }
}
