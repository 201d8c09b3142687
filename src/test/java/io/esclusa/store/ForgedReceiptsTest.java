package io.esclusa.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.BatchDeleteMessage;
import io.esclusa.error.ErrorCode;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.TestQueue;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ForgedReceiptsTest {
    private static final String CHARACTERS = "AQgw09-_=+/% \0é\uD800";

    @RegisterExtension
    final Cluster cluster = new Cluster();

    @Test
    void noDamagedHandleCrashesTheParserOrDeletesAnything() {
        TestQueue queue = cluster.start().account("shop").queue("q");
        queue.fill(16);
        List<String> handles = TestQueue.handles(queue.receive(16));
        SplittableRandom random = new SplittableRandom(1);

        for (int round = 0; round < 200; round++) {
            List<String> forged = handles.stream()
                    .map(handle -> damaged(handle, random))
                    .filter(handle -> !handles.contains(handle.strip()))
                    .toList();

            assertThat(queue.client().call(new BatchDeleteMessage(queue.name(), forged)))
                    .hasSameSizeAs(forged)
                    .extracting(failure -> failure.error().code())
                    .isSubsetOf(ErrorCode.RECEIPT_HANDLE_ERROR, ErrorCode.MESSAGE_NOT_EXIST);
        }

        assertThat(queue.counts().inactive()).isEqualTo(16);
    }

    /** Replaces a stretch, half of the time by one of the same length. */
    private static String damaged(String handle, SplittableRandom random) {
        int from = random.nextInt(handle.length());
        int length = 1 + random.nextInt(Math.min(4, handle.length() - from));
        String other = random.ints(random.nextBoolean() ? length : random.nextInt(6), 0, CHARACTERS.length())
                .mapToObj(index -> CHARACTERS.substring(index, index + 1))
                .collect(Collectors.joining());
        return handle.substring(0, from) + other + handle.substring(from + length);
    }
}
