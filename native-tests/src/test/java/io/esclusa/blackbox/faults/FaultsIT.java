package io.esclusa.blackbox.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The guarantees hold while instances, the database and the network fail; and if they did not, it would show. */
@Order(3)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FaultsIT {
    @AutoClose
    private final Rig rig = new Rig();

    @Test
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    void everyGuaranteeHoldsUnderFaults() {
        Plan plan = Plan.asked();

        Trial trial = Trial.run(rig, plan);

        System.out.println(plan + "\n" + trial);
        assertThat(trial.violations().stream().limit(20)).as("%s", plan).isEmpty();
        assertThat(trial.sends(Outcome.UNKNOWN)).as("sends that a fault struck").isPositive();
        assertThat(trial.capped().sends.values()).contains(Outcome.ACKNOWLEDGED, Outcome.REFUSED);
        assertThat(trial.deliveries(delivery -> delivery.dequeueCount() > 1)).isPositive();
    }

    @AfterAll
    void noFailureWentUnhandled() {
        assertThat(rig.instances)
                .allSatisfy(instance -> assertThat(instance.log()).doesNotContain("Uncaught exception"));
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsCaught(PlantedBug bug) {
        bug.plant(rig.database);
        try {
            Trial trial = Trial.run(rig, new Plan(1, 0, 1500, 2000));

            assertThat(trial.violations().stream().map(Violation::rule).distinct())
                    .contains(bug.breaks);
        } finally {
            PlantedBug.remove(rig.database);
        }
    }
}
