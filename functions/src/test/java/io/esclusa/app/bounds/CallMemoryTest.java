package io.esclusa.app.bounds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallMemoryTest {
    private static final long CAPACITY = 32 << 20;
    private static final long CALL = 10 << 10;

    private final CallMemory memory = new CallMemory(CAPACITY);

    @Test
    void oneOwnerGetsSevenTenths() {
        assertThat((double) fill("alone") / CAPACITY).isCloseTo(0.7, within(0.001));
    }

    @Test
    void aNewcomerFindsRoomAfterTenHaveTakenAllThatTheyCan() {
        for (int owner = 0; owner < 10; owner++) {
            fill("greedy" + owner);
        }

        assertThat(memory.take("newcomer", 140 << 10)).isTrue();
    }

    @Test
    void noNumberOfOwnersExceedsTheCapacityAndAllOfItComesBack() {
        List<Long> taken = IntStream.range(0, 100).mapToObj(this::fill).toList();
        assertThat(memory.takenBytes()).isBetween(CAPACITY - CALL, CAPACITY);

        IntStream.range(0, 100)
                .filter(owner -> taken.get(owner) > 0)
                .forEach(owner -> memory.free(owner, taken.get(owner)));

        assertThat(memory.takenBytes()).isZero();
        assertThat(fill(0)).isEqualTo(taken.get(0));
    }

    @Test
    void callsAloneNeverTakeEveryConnection() {
        for (long mebibytes : List.of(16L, 64L, 128L, 8192L)) {
            Budget budget = Budget.of(mebibytes << 20);

            assertThat(budget.callBytes() / Claim.OVERHEAD_BYTES).isLessThan(budget.connections() * 7 / 8);
        }
    }

    private long fill(Object owner) {
        long bytes = 0;
        while (memory.take(owner, CALL)) {
            bytes += CALL;
        }
        return bytes;
    }
}
