package io.esclusa.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.BatchDeleteMessage;
import io.esclusa.command.BatchSendMessage;
import io.esclusa.command.Maintain;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.message.Draft;
import io.esclusa.message.FailedDelete;
import io.esclusa.message.Message;
import io.esclusa.message.SendOutcome;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Futures;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random calls through two instances, each checked against {@link QueueModel}. */
class StoreModelTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final List<Instance> instances = List.of(cluster.start(), cluster.start());
    private final Client client = instances.get(0).account("acme");
    private final TestQueue dead = client.queue("dead", attributes());
    private final TestQueue orders = client.queue("orders", attributes().deadLetters("dead", 3));
    private final QueueModel deadModel = new QueueModel(0, null);
    private final QueueModel model = new QueueModel(3, deadModel);
    private final List<Held> receipts = new ArrayList<>();
    private Random random;
    private int sent;

    private record Held(String handle, String body, int count) {}

    private static Attributes attributes() {
        return Attributes.defaults().visibility(QueueModel.VISIBILITY_SECONDS).retention(QueueModel.RETENTION_SECONDS);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theStoreBehavesLikeThePlainModel(long seed) {
        random = new Random(seed);
        for (int step = 0; step < 600; step++) {
            TestQueue queue = orders.on(instances.get(random.nextInt(2)));
            switch (random.nextInt(10)) {
                case 0, 1 -> send(queue);
                case 2, 3, 4 -> receive(queue);
                case 5 -> delete(queue);
                case 6 -> changeVisibility(queue);
                case 7 -> checkVisible(queue.peek(16), 16);
                case 8 -> checkCounts(queue);
                default -> cluster.advance(500L * random.nextInt(8));
            }
            model.passTime(cluster.now());
            deadModel.passTime(cluster.now());
        }

        cluster.advance(QueueModel.RETENTION_SECONDS * 1000L);
        client.call(new Maintain());
        assertThat(cluster.database().number("SELECT (SELECT count(*) FROM part) + (SELECT count(*) FROM payload)"))
                .isZero();
    }

    private void send(TestQueue queue) {
        List<Draft> drafts = Stream.generate(
                        () -> TestQueue.draft("m" + sent++, random.nextInt(4) == 0 ? 2 : 0, 1 + 5 * random.nextInt(4)))
                .limit(1 + random.nextInt(16))
                .toList();
        List<SendOutcome> outcomes = queue.client().call(new BatchSendMessage(queue.name(), drafts));
        for (int i = 0; i < drafts.size(); i++) {
            Draft draft = drafts.get(i);
            model.send(draft.body(), draft.delaySeconds(), draft.priority(), cluster.now());
            String handle = ((SendOutcome.Sent) outcomes.get(i)).receiptHandle();
            assertThat(handle != null).isEqualTo(draft.delaySeconds() > 0);
            if (handle != null) {
                receipts.add(new Held(handle, draft.body(), 0));
            }
        }
    }

    private void receive(TestQueue queue) {
        int wanted = 1 + random.nextInt(16);
        List<Delivery> deliveries = queue.receive(wanted);
        checkVisible(deliveries.stream().map(Delivery::message).toList(), wanted);
        for (Delivery delivery : deliveries) {
            Message message = delivery.message();
            assertThat(message.dequeueCount()).isEqualTo(model.lease(message.body(), cluster.now()));
            receipts.add(new Held(delivery.lease().receiptHandle(), message.body(), message.dequeueCount()));
        }
    }

    private void checkVisible(List<Message> found, int wanted) {
        List<String> visible = model.visible(cluster.now());
        assertThat(found).extracting(Message::body).doesNotHaveDuplicates().allMatch(visible::contains);
        assertThat(found.stream().map(Message::priority).toList())
                .isEqualTo(visible.stream().limit(wanted).map(model::priorityOf).toList());
    }

    private void delete(TestQueue queue) {
        if (receipts.isEmpty()) {
            return;
        }
        List<Held> chosen = Stream.generate(this::recentReceipt)
                .limit(1 + random.nextInt(16))
                .toList();
        List<String> failing = chosen.stream()
                .filter(held -> !model.delete(held.body(), held.count(), cluster.now()))
                .map(Held::handle)
                .toList();
        List<FailedDelete> failed = queue.client()
                .call(new BatchDeleteMessage(
                        queue.name(), chosen.stream().map(Held::handle).toList()));
        assertThat(failed).extracting(FailedDelete::receiptHandle).containsExactlyInAnyOrderElementsOf(failing);
    }

    private void changeVisibility(TestQueue queue) {
        if (receipts.isEmpty()) {
            return;
        }
        Held held = recentReceipt();
        int seconds = random.nextInt(10);
        if (model.changeVisibility(held.body(), held.count(), seconds, cluster.now())) {
            receipts.add(new Held(
                    queue.changeVisibility(held.handle(), seconds).receiptHandle(), held.body(), held.count()));
        } else {
            Futures.refused(ErrorCode.MESSAGE_NOT_EXIST, () -> queue.changeVisibility(held.handle(), seconds));
        }
    }

    private void checkCounts(TestQueue queue) {
        queue.client().call(new Maintain());
        assertThat(queue.counts()).isEqualTo(model.counts(cluster.now()));
        assertThat(dead.counts()).isEqualTo(deadModel.counts(cluster.now()));
    }

    private Held recentReceipt() {
        return receipts.get(receipts.size() - 1 - random.nextInt(Math.min(60, receipts.size())));
    }
}
