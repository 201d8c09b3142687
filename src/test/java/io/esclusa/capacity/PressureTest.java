package io.esclusa.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.db.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PressureTest {
    private static final Statement SEND = new Statement("send");
    private static final Statement DRAW = new Statement("draw");

    private final StatementTimes statements = new StatementTimes();
    private long nowMillis;

    @Test
    void aColdStatementOrOneStallIsNoPressure() {
        assertThat(after(0, 400)).isZero();
        assertThat(after(0, 1, 1)).isZero();
        assertThat(after(0, 3000)).isZero();
        assertThat(after(0, 80, 1)).isZero();
    }

    @Test
    void aDistantDatabaseIsNoPressure() {
        assertThat(after(0, 60, 70, 65)).isZero();
        assertThat(after(0, 90, 110, 95)).isZero();
    }

    @Test
    void largeGroupsMayTakeLonger() {
        after(1, 1, 1, 1);

        assertThat(after(1000, 22, 25, 23)).isZero();
        assertThat(after(0, 22, 25, 23)).isEqualTo(1);
    }

    @Test
    void aSlowDiskShowsThoughStatementsThatWriteNoLogStayFast() {
        after(0, 1, 1, 1);
        IntStream.range(0, 100).forEach(run -> statements.add(DRAW, 0.2));

        assertThat(after(0, 30, 30, 30)).isEqualTo(1);
    }

    @Test
    void aLastingChangeBecomesTheBaseline() {
        after(0, 1, 1, 1);
        double[] pressures = IntStream.range(0, 2410)
                .mapToDouble(interval -> after(0, 30, 30, 30))
                .toArray();

        assertThat(pressures[1200]).isEqualTo(1);
        assertThat(pressures[2409]).isZero();
    }

    @Test
    void lastingLagIsPressureAndOneLateTaskIsNot() {
        Samples frozen = new Samples(0, 0);
        frozen.probe(60_000, 1, 0, 1024);
        Samples lagging = new Samples(0, 0);
        IntStream.range(0, 4).forEach(probe -> lagging.probe(60, 1, 0, 1024));

        assertThat(frozen.close(60_000, 0, statements).pressure().overall()).isLessThan(0.5);
        assertThat(lagging.close(250, 0, statements).pressure()).isEqualTo(new Pressure(0, 0, 1, 0));
    }

    @ParameterizedTest
    @CsvSource({"125, 0", "250, 1"})
    void theLoopsProcessorTimeCountsFromHalfOfTheTime(long cpuMillis, double expected) {
        assertThat(new Samples(0, 0)
                        .close(250, cpuMillis * 1_000_000, statements)
                        .pressure())
                .isEqualTo(new Pressure(0, 0, 0, expected));
    }

    @Test
    void oneBadIntervalDoesNotMoveTheHeadroom() {
        Headroom headroom = new Headroom();

        headroom.update(1, 250);
        assertThat(headroom.value()).isEqualTo(1);
        headroom.update(1, 250);
        assertThat(headroom.value()).isEqualTo(0.5);
    }

    @Test
    void theHeadroomSettlesWhereThePressureThatItCausesIsBearable() {
        Headroom headroom = new Headroom();
        Random noise = new Random(1);
        List<Double> values = new ArrayList<>();

        for (int interval = 0; interval < 400; interval++) {
            headroom.update(0.3 + 0.7 * headroom.value() + noise.nextDouble(-0.05, 0.05), 250);
            values.add(headroom.value());
        }

        assertThat(values).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(headroom.value()).isBetween(0.3, 0.6);
    }

    private double after(int slotsAtWork, double... sendMillis) {
        Arrays.stream(sendMillis).forEach(millis -> statements.add(SEND, millis));
        nowMillis += 250;
        return statements.read(nowMillis, slotsAtWork).pressure();
    }
}
