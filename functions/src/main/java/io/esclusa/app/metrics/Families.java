package io.esclusa.app.metrics;

import io.esclusa.usage.Histogram;
import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** One scrape's metrics, as they are gathered. Every name gets the prefix {@code esclusa_}. */
final class Families {
    private final List<MetricFamilySamples> all = new ArrayList<>();

    /** The series of one metric. */
    record Family(String name, List<String> labels, List<MetricFamilySamples.Sample> samples) {
        Family add(double value, String... labelValues) {
            samples.add(new MetricFamilySamples.Sample(name, labels, List.of(labelValues), value));
            return this;
        }

        Family add(long count, String... labelValues) {
            return add((double) count, labelValues);
        }

        <T> void addEach(List<T> items, ToDoubleFunction<T> value, Function<T, List<String>> labelValues) {
            items.forEach(item ->
                    add(value.applyAsDouble(item), labelValues.apply(item).toArray(String[]::new)));
        }
    }

    Family gauge(String name, String help, String... labels) {
        return family(name, Collector.Type.GAUGE, help, labels);
    }

    Family counter(String name, String help, String... labels) {
        return family(name + "_total", Collector.Type.COUNTER, help, labels);
    }

    /** In seconds, with one label. */
    void histogram(String name, String help, String label, Map<String, Histogram.Reading> byLabel) {
        Family family = family(name, Collector.Type.HISTOGRAM, help, label);
        Family buckets = new Family(family.name() + "_bucket", List.of(label, "le"), family.samples());
        byLabel.forEach((value, reading) -> {
            reading.buckets()
                    .forEach(bucket -> buckets.add(bucket.count(), value, Double.toString(bucket.upToMillis() / 1e3)));
            buckets.add(reading.count(), value, "+Inf");
            new Family(family.name() + "_count", family.labels(), family.samples()).add(reading.count(), value);
            new Family(family.name() + "_sum", family.labels(), family.samples()).add(reading.sumMillis() / 1e3, value);
        });
    }

    List<MetricFamilySamples> all() {
        return all;
    }

    private Family family(String name, Collector.Type type, String help, String... labels) {
        MetricFamilySamples family = new MetricFamilySamples("esclusa_" + name, type, help, new ArrayList<>());
        all.add(family);
        return new Family("esclusa_" + name, List.of(labels), family.samples);
    }
}
