package io.esclusa.maintain;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.rig.ManualLoop;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaintenanceTest {
    private final ManualLoop loop = new ManualLoop();

    @ParameterizedTest
    @CsvSource({"10, 0, 2000", "100, 0, 4000", "1000, 0, 10000", "1000, 1, 2000"})
    void onlyASlowPassThatFindsNothingEarnsALongerPause(long tookMillis, long removed, long pauseMillis) {
        List<Long> starts = new ArrayList<>();
        Chore chore = deadlineMillis -> {
            starts.add(loop.millis());
            Promise<Maintenance.Report> done = Promise.promise();
            loop.schedule(tookMillis, () -> done.complete(new Maintenance.Report(0, removed, 0)));
            return done.future();
        };
        new Maintenance(loop, List.of(chore)).runEvery(2000);

        while (starts.size() < 2) {
            loop.advance(10);
        }

        assertThat(starts.get(1) - starts.get(0)).isEqualTo(tookMillis + pauseMillis);
    }
}
