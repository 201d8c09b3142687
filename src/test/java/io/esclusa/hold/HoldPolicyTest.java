package io.esclusa.hold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.esclusa.rig.TestSettings;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HoldPolicyTest {
    private final HoldPolicy policy = new HoldPolicy(TestSettings.with().hold());

    @Test
    void aHoldPassesHalfASecondOnlyUnderStrainAndNeverFiveSeconds() {
        Random random = new Random(3);
        for (int i = 0; i < 10_000; i++) {
            double overload = Math.exp(random.nextDouble(12));
            double refusals = Math.exp(random.nextDouble(15));

            int millis = policy.millis(overload, random.nextDouble(), refusals, random.nextDouble());

            assertThat(millis).isBetween(10, refusals <= 10_000 ? 500 : 5000);
        }
        assertThat(policy.millis(100, 0, 40_000, 0)).isEqualTo(2000);
    }

    @Test
    void pressureLengthensAHoldAndJitterSpreadsItEvenAtTheCap() {
        assertThat(policy.millis(5, 1, 0, 0.5)).isCloseTo(2 * policy.millis(5, 0, 0, 0.5), within(1));
        assertThat(policy.millis(1000, 0, 0, 0)).isEqualTo(500);
        assertThat(policy.millis(1000, 0, 0, 1)).isEqualTo(400);
    }
}
