package io.esclusa.blackbox.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.harness.OnSharedCluster;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueueFunctionsIT extends OnSharedCluster {
    private record DlqPolicy(boolean enabled, String deadLetterTargetQueue, Integer maxReceiveCount) {}

    private record Queue(
            String queue,
            int delaySeconds,
            int maximumMessageSize,
            int messageRetentionPeriod,
            int visibilityTimeout,
            int pollingWaitSeconds,
            boolean loggingEnabled,
            DlqPolicy dlqPolicy) {}

    private record Status(long activeMessages, long inactiveMessages, long delayMessages) {}

    private record Page(List<Queue> queues, String nextMarker) {}

    @Test
    void aQueueKeepsEveryAttributeAndBothInterfacesShowIt() {
        functions.createQueue("dead");
        Queue wanted = new Queue("orders", 1, 2048, 3600, 45, 5, true, new DlqPolicy(true, "dead", 3));

        assertThat(queue("createQueue", wanted)).isEqualTo(wanted);

        assertThat(queue("createQueue", wanted)).isEqualTo(wanted);
        assertThat(queue("getQueue", Json.of("{'queue':'orders'}"))).isEqualTo(wanted);
        assertThat(b.mns(account).attributes("orders").number("VisibilityTimeout"))
                .isEqualTo(45);
        functions.call("createQueue", Json.of("{'queue':'orders'}")).expectError(409, "QueueAlreadyExist");
    }

    @Test
    void anUpdateChangesOnlyWhatItNames() {
        queue("createQueue", Json.of("{'queue':'orders','visibilityTimeout':45}"));

        Queue updated = queue("updateQueue", Json.of("{'queue':'orders','delaySeconds':7}"));

        assertThat(updated)
                .isEqualTo(new Queue("orders", 7, 65_536, 345_600, 45, 0, false, new DlqPolicy(false, null, null)));
    }

    @Test
    void aQueueShowsItsCounts() {
        functions.createQueue("orders");
        IntStream.range(0, 3).forEach(i -> functions.send("orders", "hi"));
        functions.take("orders");

        assertThat(functions
                        .call("getQueue", Json.of("{'queue':'orders'}"))
                        .expect(200)
                        .as(Status.class))
                .isEqualTo(new Status(2, 1, 0));
    }

    @Test
    void queuesAreListedInPagesUntilTheyAreDeleted() {
        List.of("job-3", "job-1", "other", "job-2", "job-4").forEach(functions::createQueue);
        functions.call("deleteQueue", Json.of("{'queue':'job-2'}")).expect(200);

        Page first = functions
                .call("listQueues", Json.of("{'prefix':'job-','pageSize':2}"))
                .expect(200)
                .as(Page.class);
        Page last = functions
                .call("listQueues", Json.of("{'prefix':'job-','marker':'%s'}", first.nextMarker()))
                .expect(200)
                .as(Page.class);

        assertThat(first.queues()).map(Queue::queue).containsExactly("job-1", "job-3");
        assertThat(last.queues()).map(Queue::queue).containsExactly("job-4");
        assertThat(last.nextMarker()).isNull();
    }

    private Queue queue(String function, Object request) {
        return functions.call(function, request).expect(200).as(Queue.class);
    }
}
