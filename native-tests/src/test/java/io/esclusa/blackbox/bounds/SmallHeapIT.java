package io.esclusa.blackbox.bounds;

import static io.esclusa.blackbox.bounds.Crowd.allButTheLastByte;
import static io.esclusa.blackbox.bounds.Crowd.wire;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.bounds.Crowd.Member;
import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Unchecked;
import io.esclusa.blackbox.harness.Wait;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * Each test asks an instance to hold more than its whole heap. An ordinary account is served while the crowd is still
 * there and after it has gone, and all the memory comes back.
 */
@Order(1)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SmallHeapIT {
    private static final String QUEUE = "orders";
    private static final String LARGEST_MESSAGE = "x".repeat(65_536);
    private static final Request LARGEST_REQUEST = Request.of("POST", "/fn/send", "x".repeat(1 << 20));

    private final Database database = Database.fresh();

    @AutoClose
    private final Instance instance = Heap.of(96, database).start();

    private final MnsClient ordinary = withQueue();
    private MnsClient greedy;
    private Crowd crowd;

    @BeforeEach
    void gather() {
        greedy = withQueue();
        crowd = new Crowd(instance.endpoint());
    }

    @AfterEach
    void theOrdinaryAccountIsServedAndTheMemoryComesBack() throws IOException {
        try {
            assertServed();
        } finally {
            crowd.close();
        }
        Wait.until("no transfer holds memory", () -> Heap.used(instance, "transfer_bytes") == 0);
        Wait.until("only the scrape holds memory", () -> Heap.used(instance, "call_bytes") < 20_000);
        Wait.until("the connections are gone", () -> Heap.used(instance, "connections") < 100);
        assertServed();
        assertThat(instance.log()).doesNotContain("OutOfMemory", "OutOfDirectMemory", "ERROR");
    }

    @Test
    void bodiesThatNeverEnd() {
        List<Member> slow = crowd.join(200, allButTheLastByte(LARGEST_REQUEST));

        awaitOneThatHears(slow, "503 Service Unavailable", "Too many bytes");
    }

    @Test
    void headsThatNeverEnd() {
        String fields = "a: b\r\n".repeat(190) + "c: " + "x".repeat(18_000) + "\r\n";
        List<Member> slow = crowd.join(2000, "GET /queues HTTP/1.1\r\n" + fields);

        awaitOneThatHears(slow, "503 Service Unavailable", "Too many bytes");
    }

    @Test
    void headsThatAreTooLarge() {
        Request page = Request.of("GET", "/console/");

        crowd.join(wire(page.with("Cookie", "x".repeat(20_000)))).hear("200 OK");
        crowd.join(wire(page.with("Cookie", "x".repeat(20_500)))).hear("431 Request Header Fields Too Large");
        crowd.join("GET /console/ HTTP/1.1\r\nHost: test\r\n" + "a: b\r\n".repeat(199) + "\r\n")
                .hear("200 OK");
        crowd.join("GET /console/ HTTP/1.1\r\nHost: test\r\n" + "a: b\r\n".repeat(200))
                .hear("431");
        crowd.join(wire(Request.of("GET", "/" + "x".repeat(4096)))).hear("414");
    }

    @Test
    void connectionsThatSayNothingMakeWayOldestFirstAndALongPollStays() {
        Member poll = crowd.join(wire(greedy.receiveRequest(QUEUE, 30)));
        Wait.until("the poll waits", () -> Heap.gauge(instance, "esclusa_waiting_calls{in=\"poll\"") == 1);
        long limit = Heap.limit(instance, "connections");

        List<Member> idle = crowd.join((int) limit + 500, "");

        Wait.until("the oldest is closed", idle.get(0)::isCutOff);
        Wait.until("the rest fit", () -> Heap.used(instance, "connections") <= limit);
        assertThat(idle.get(idle.size() - 1).isCutOff()).isFalse();
        assertThat(poll.isCutOff()).isFalse();
    }

    @Test
    void requestsPipelinedBehindAPollOrAnUnreadAnswer() {
        String page = wire(Request.of("GET", "/console/core/api.js"));

        List<Member> behindPolls = crowd.join(
                200,
                wire(greedy.receiveRequest(QUEUE, 2))
                        + wire(Request.of("GET", "/x")).repeat(1000));
        crowd.join(10, page.repeat(1000));

        awaitOneThatHears(behindPolls, "MessageNotExist", "Nothing is served");
    }

    @Test
    void largeAnswersThatAreNeverRead() {
        for (int i = 0; i < 16; i++) {
            greedy.send(QUEUE, "&".repeat(65_536));
        }
        String peek =
                wire(greedy.signed(Request.of("GET", MnsClient.messagesOf(QUEUE) + "?peekonly=true&numOfMessages=16")));

        List<Member> deaf = crowd.join(40, peek.repeat(10));

        // The first to be heard from shows that the calls have begun. The others read nothing until they are done.
        Wait.until(
                "an answer comes",
                () -> deaf.get(0).isCutOff() || !deaf.get(0).heard().isEmpty());
        Wait.until("the calls are done", () -> Heap.used(instance, "call_bytes") < 20_000);
        Wait.until("some are cut off", () -> deaf.stream().anyMatch(Member::isCutOff));
    }

    @Test
    void longPollsOfOneAccount() {
        List<Member> polls = crowd.join(2500, wire(greedy.receiveRequest(QUEUE, 30)));

        awaitOneThatHears(polls, "503 Service Unavailable", "unanswered calls fill their share");
    }

    @Test
    void everyKindAtOnce() {
        lineUp();
        crowd.join(3000, "");
        joinWithLargeSends(crowd, 200);
        crowd.join(1000, wire(withQueue().receiveRequest(QUEUE, 30)));
        crowd.join(300, "GET /queues HTTP/1.1\r\nCookie: " + "x".repeat(18_000));

        awaitOneThatHears(crowd.join(100, allButTheLastByte(LARGEST_REQUEST)), "Too many bytes");
    }

    @Test
    void largeSendsThatWaitInALine() {
        lineUp();

        awaitOneThatHears(
                joinWithLargeSends(crowd, 700), "503 Service Unavailable", "unanswered calls fill their share");
    }

    @Test
    void largeSendsThatAreHeld() {
        instance.operator().capQuota(greedy.account(), 1);

        awaitOneThatHears(joinWithLargeSends(crowd, 700), "429 Too Many Requests", "x-esclusa-hold-ms");
    }

    @Test
    void largeSendsWhoseClientsHangUpWhileTheDatabaseStalls() {
        database.whileLocking(
                "esclusa.payload",
                () -> Unchecked.get(() -> {
                    for (int round = 0; round < 15; round++) {
                        try (Crowd impatient = new Crowd(instance.endpoint())) {
                            joinWithLargeSends(impatient, 50);
                        }
                    }
                    return "unlock";
                }));

        Wait.until(
                "the database is used again",
                () -> ordinary.call("GET", "/queues").status() == 200);
    }

    @Test
    void largeBodiesWithMadeUpKeysWhileTheirLookUpStalls() {
        Request stranger =
                LARGEST_REQUEST.with("Authorization", new Account("", "made-up", "secret").basicAuthorization());

        database.whileLocking("esclusa.access_key", () -> {
            List<Member> strangers =
                    Stream.generate(() -> crowd.join(wire(stranger))).limit(120).toList();
            awaitOneThatHears(strangers, "503 Service Unavailable", "not authenticated yet");
            return "unlock";
        });

        Wait.until(
                "the database is used again",
                () -> ordinary.call("GET", "/queues").status() == 200);
    }

    @Test
    void inventedNamesInBodiesAreNotRemembered() {
        FunctionsClient functions = instance.functions(greedy.account());
        try (Link link = instance.endpoint().connect()) {
            for (int i = 0; i < 120; i++) {
                String element = "<a" + i + "x".repeat(1_000_000) + "/>";
                link.send(greedy.signed(Request.of("POST", MnsClient.messagesOf(QUEUE), element)))
                        .expect(400);
                String namespace = "<a xmlns='" + i + "x".repeat(500_000) + "'/>";
                link.send(greedy.signed(Request.of("POST", MnsClient.messagesOf(QUEUE), namespace)))
                        .expect(400);
            }
            for (int i = 0; i < 100; i++) {
                String fields = fields(20, i + "x".repeat(45_000));
                link.send(functions.request("send", fields)).expectError(400, "InvalidArgument", "name", "512");
                link.send(event(fields)).expect(400);
            }
            for (int i = 0; i < 3000; i++) {
                link.send(functions.request("send", "{\"properties\":" + fields(50, "-" + i + "x".repeat(500)) + "}"))
                        .expect(400);
            }
        }
    }

    @Test
    void jsonThatIsDeepOrOfCountlessParts() {
        FunctionsClient functions = instance.functions(greedy.account());
        String deep = "{\"queue\":\"orders\",\"body\":\"hi\",\"userProperties\":" + "[".repeat(500_000);
        String wide = "{\"queue\":\"orders\",\"receiptHandles\":[" + "\"a\",".repeat(250_000) + "\"a\"]}";

        functions.call("send", deep).expectError(400, "InvalidArgument");
        functions.call("batchDelete", wide).expectError(400, "InvalidArgument", "token", "20000");
        instance.endpoint().send(event(fields(50_000, "a"))).expectError(400, "InvalidArgument", "200 attributes");
        instance.endpoint().send(event("{\"data\":" + deep)).expectError(400, "InvalidArgument", "nesting", "1000");
        awaitOneThatHears(crowd.join(40, wire(functions.request("batchDelete", wide))), "HTTP/1.1");
    }

    @Test
    void publishesToAWideTopic() {
        greedy.call("PUT", "/topics/wide").expect(201);
        for (int i = 0; i < 100; i++) {
            greedy.createQueue("copy" + i);
            greedy.call(
                            "PUT",
                            "/topics/wide/subscriptions/copy" + i,
                            Xml.tag("Subscription", Xml.tag("Endpoint", "queues/copy" + i)))
                    .expect(201);
        }

        greedy.call("POST", "/topics/wide/messages", MnsClient.message("&".repeat(65_536)))
                .expectError(503, "ServiceUnavailable", "copies", "heap");
        try (Load load = new Load(8, instance.endpoint())) {
            Request publish =
                    greedy.signed(Request.of("POST", "/topics/wide/messages", MnsClient.message(LARGEST_MESSAGE)));
            assertThat(load.send(8, publish)).anySatisfy(reply -> reply.expect(201));
        }
    }

    private void lineUp() {
        String name = greedy.account().name();
        instance.operator()
                .succeed(
                        "PUT",
                        "/admin/flow-rules/" + name,
                        Json.of(
                                "{'account':'%s','interface':'*','qps':10,'effect':'WAITING_IN_LINE','timeoutMs':30000}",
                                name));
    }

    private static Request event(String json) {
        return Request.of("POST", "/fn/send", json).with("Content-Type", "application/cloudevents+json");
    }

    private static String fields(int count, String suffix) {
        return IntStream.range(0, count)
                .mapToObj(field -> "\"" + field + suffix + "\":1")
                .collect(Collectors.joining(",", "{", "}"));
    }

    private List<Member> joinWithLargeSends(Crowd senders, int countOfEachInterface) {
        Request function =
                instance.functions(greedy.account()).request("send", new FunctionsClient.Send(QUEUE, LARGEST_MESSAGE));
        return Stream.of(greedy.sendRequest(QUEUE, LARGEST_MESSAGE), function)
                .flatMap(request -> senders.join(countOfEachInterface, wire(request)).stream())
                .toList();
    }

    private static void awaitOneThatHears(List<Member> members, String... words) {
        Wait.until(
                "one hears " + List.of(words),
                () -> members.stream()
                        .map(Member::heard)
                        .anyMatch(text -> Stream.of(words).allMatch(text::contains)));
    }

    private void assertServed() {
        ordinary.send(QUEUE, LARGEST_MESSAGE);
        Xml message = ordinary.take(QUEUE);
        assertThat(message.text("MessageBody")).isEqualTo(LARGEST_MESSAGE);
        ordinary.delete(QUEUE, message.text("ReceiptHandle")).expect(204);
    }

    private MnsClient withQueue() {
        MnsClient mns = instance.mns(instance.operator().newAccount());
        mns.createQueue(QUEUE);
        return mns;
    }
}
