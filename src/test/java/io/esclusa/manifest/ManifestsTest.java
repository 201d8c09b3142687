package io.esclusa.manifest;

import static io.esclusa.rig.Futures.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.account.NewKey;
import io.esclusa.alert.AlertRule;
import io.esclusa.alert.Metric;
import io.esclusa.queue.DeadLetterPolicy;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.topic.Endpoint;
import io.esclusa.topic.SubscriptionAttributes;
import io.esclusa.topic.TopicAttributes;
import io.esclusa.trigger.TriggerAttributes;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ManifestsTest {
    private static final Address SHOP = Address.ofAccount("shop");

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance instance = cluster.start("queue.max-per-account=3");
    private final Manifests manifests = instance.engine().manifests();

    @Test
    void twoNewQueuesMayBeEachOthersDeadLetterTarget() {
        Manifest wanted = shop();
        wanted.put(Kind.QUEUE, SHOP, "a", deadLettersTo("b"));
        wanted.put(Kind.QUEUE, SHOP, "b", deadLettersTo("a"));

        assertThat(apply(wanted).steps()).hasSize(3);
        assertThat(stored().all(Kind.QUEUE)).isEqualTo(wanted.all(Kind.QUEUE));
        assertThat(apply(wanted)).isEqualTo(new Outcome(List.of(), 3, 0, List.of()));
    }

    @Test
    void aDryRunFindsTheMistakesOfARealRunAndNeitherChangesAnything() {
        Manifest wanted = shop("a", "b", "c", "one-too-many");
        wanted.put(Kind.TRIGGER, SHOP, "push", trigger("absent", "https://example.com/"));
        wanted.put(Kind.TRIGGER, SHOP, "inward", trigger("a", "http://127.0.0.1:9/"));

        Outcome dry = await(manifests.apply(wanted, false, true));

        assertThat(dry.mistakes())
                .extracting(mistake -> mistake.address().path())
                .containsExactlyInAnyOrder("shop/one-too-many", "shop/push", "shop/inward");
        assertThat(apply(wanted).mistakes()).isEqualTo(dry.mistakes());
        assertThat(stored().all(Kind.ACCOUNT)).isEmpty();
    }

    @Test
    void pruningMakesRoomAndSaysWhatItLoses() {
        Client client = instance.account("shop");
        client.queue("old").fill(7);
        Manifest wanted = shop("a", "b", "c");

        Outcome dry = await(manifests.apply(wanted, true, true));
        assertThat(dry.steps()).extracting(step -> step.loses()).containsExactly("", "", "", "7 messages");
        assertThat(queueNames()).containsExactly("old");

        assertThat(prune(wanted)).isEqualTo(dry);
        assertThat(queueNames()).containsExactly("a", "b", "c");
    }

    @Test
    void nothingIsDeletedUnlessPruningIsAskedForAndTheSectionIsListed() {
        instance.account("shop").queue("old");
        instance.account("other").queue("theirs");

        assertThat(apply(shop()).unlisted()).isEqualTo(1);
        assertThat(queueNames()).containsExactly("theirs", "old");

        prune(shop());
        assertThat(queueNames()).containsExactly("theirs");
        assertThat(stored().all(Kind.KEY)).hasSize(2);
        assertThat(stored().all(Kind.QUOTA)).hasSize(2);
    }

    @Test
    void aQueueThatSomethingKeptStillNeedsIsNotPruned() {
        Manifest first = shop("a");
        first.put(Kind.TRIGGER, SHOP, "push", trigger("a", "https://example.com/"));
        apply(first);

        assertThat(prune(shop()).mistakes())
                .containsExactly(new Mistake(
                        SHOP.its(Kind.TRIGGER).at("push"), "queue names queue shop/a, which pruning would delete."));
        assertThat(queueNames()).containsExactly("a");
    }

    @Test
    void aPrunedTopicTakesItsSubscriptionsAndFreesTheirQueues() {
        Manifest first = shop("a");
        first.put(Kind.TOPIC, SHOP, "sales", TopicAttributes.DEFAULTS);
        first.put(
                Kind.SUBSCRIPTION,
                SHOP.its(Kind.TOPIC).at("sales"),
                "copy",
                SubscriptionAttributes.defaults(Endpoint.parse("queues/a")));
        apply(first);
        Manifest none = shop();
        none.list(SHOP.its(Kind.TOPIC));

        assertThat(prune(none).steps())
                .extracting(step -> step.address().toString())
                .containsExactly("queue shop/a", "topic shop/sales", "subscription shop/sales/copy");
        assertThat(stored().all(Kind.TOPIC)).isEmpty();
    }

    @Test
    void twoTriggersCanTradeQueues() {
        for (List<String> queues : List.of(List.of("a", "b"), List.of("b", "a"))) {
            Manifest wanted = shop("a", "b");
            wanted.put(Kind.TRIGGER, SHOP, "one", trigger(queues.get(0), "https://one.example.com"));
            wanted.put(Kind.TRIGGER, SHOP, "two", trigger(queues.get(1), "https://two.example.com"));

            assertThat(apply(wanted).mistakes()).isEmpty();
            assertThat(stored().all(Kind.TRIGGER)).isEqualTo(wanted.all(Kind.TRIGGER));
        }
    }

    @Test
    void secretsAreHiddenAndWhatIsHiddenKeepsThem() {
        Outcome made = apply(withSecrets("s3cret"));
        Manifest exported = stored();

        assertThat(exported.all(Kind.KEY).values()).containsExactly(new NewKey("key", "(hidden)"));
        assertThat(exported.all(Kind.TRIGGER).values()).containsExactly(trigger("a", "https://example.com/(hidden)"));
        assertThat(exported.all(Kind.ALERT_RULE).values()).containsExactly(alert("https://example.com/(hidden)"));
        assertThat(made.steps())
                .extracting(step -> (Object) step.after())
                .containsAll(exported.all(Kind.KEY).values());
        assertThat(apply(exported)).isEqualTo(new Outcome(List.of(), 5, 0, List.of()));
        assertThat(apply(withSecrets("s3cret")).steps()).isEmpty();
        assertThat(apply(withSecrets("newer")).steps())
                .extracting(step -> step.changedSecret())
                .containsExactly("accessKeySecret", "url", "webhook");
        assertThat(await(instance.engine().credentials().find("key")).secret()).isEqualTo("newer");
    }

    @Test
    void aHiddenSecretThatTheServerDoesNotHaveIsAMistake() {
        apply(withSecrets("s3cret"));
        Manifest exported = stored();
        await(instance.engine().operator().accounts().delete("shop"));

        assertThat(apply(exported).mistakes())
                .extracting(mistake -> mistake.address().kind().label())
                .containsExactly("key", "trigger", "alert rule");
    }

    @Test
    void aKeyCannotBeTakenFromAnotherAccount() {
        Manifest wanted = shop();
        String theirs = instance.account("other").caller().accessKeyId();
        wanted.put(Kind.KEY, SHOP, theirs, new NewKey(theirs, "mine"));

        assertThat(apply(wanted).mistakes())
                .extracting(Mistake::message)
                .containsExactly("Another account has a key of this id.");
    }

    @Test
    void ofTwoApplicationsAtOnceOneComesWhollyAfterTheOther() {
        Future<Outcome> one = manifests.apply(shop("a", "b"), true, false);
        Future<Outcome> two = cluster.start().engine().manifests().apply(shop("c", "d"), true, false);

        assertThat(List.of(await(one).steps().size(), await(two).steps().size()))
                .containsExactlyInAnyOrder(3, 4);
        assertThat(queueNames()).isIn(List.of(List.of("a", "b"), List.of("c", "d")));
    }

    private static Manifest shop(String... queues) {
        Manifest manifest = new Manifest();
        manifest.put(Kind.ACCOUNT, null, "shop", "shop");
        manifest.list(SHOP.its(Kind.QUEUE));
        Stream.of(queues).forEach(queue -> manifest.put(Kind.QUEUE, SHOP, queue, QueueAttributes.DEFAULTS));
        return manifest;
    }

    private static Manifest withSecrets(String secret) {
        Manifest manifest = shop("a");
        manifest.put(Kind.KEY, SHOP, "key", new NewKey("key", secret));
        manifest.put(Kind.TRIGGER, SHOP, "push", trigger("a", "https://example.com/in?token=" + secret));
        manifest.put(Kind.ALERT_RULE, null, "busy", alert("https://example.com/hooks/" + secret));
        return manifest;
    }

    private static QueueAttributes deadLettersTo(String queue) {
        return new QueueAttributes(0, 65_536, 60, 30, 0, false, DeadLetterPolicy.of(true, queue, 3));
    }

    /** It is switched off, so nothing calls the URL. */
    private static TriggerAttributes trigger(String queue, String url) {
        return TriggerAttributes.of(queue, url, null, null, null, null, null, false);
    }

    private static AlertRule alert(String webhook) {
        return new AlertRule("busy", Metric.TPS, "shop", null, null, 100, 0, webhook, false);
    }

    private Outcome apply(Manifest wanted) {
        return await(manifests.apply(wanted, false, false));
    }

    private Outcome prune(Manifest wanted) {
        return await(manifests.apply(wanted, true, false));
    }

    private Manifest stored() {
        return await(manifests.export(null));
    }

    private List<String> queueNames() {
        return stored().all(Kind.QUEUE).keySet().stream().map(Address::name).toList();
    }
}
