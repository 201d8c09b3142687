package io.esclusa.blackbox.push;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Receiver;
import io.esclusa.blackbox.harness.Wait;
import io.restassured.RestAssured;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pushes from two long-lived instances to a server on loopback. */
class PushIT {
    private static Cluster cluster;

    private final Receiver receiver = new Receiver();
    private final Account account = cluster.newAccount();
    private final FunctionsClient functions = cluster.a().functions(account);
    private final String triggerPath = "/admin/accounts/" + account.name() + "/triggers/to-function";

    @BeforeAll
    static void start() {
        cluster = Cluster.start(2, Receiver::allowed);
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @AfterEach
    void closeTheReceiver() {
        receiver.close();
    }

    @ParameterizedTest
    @CsvSource({
        "XML, '', /notifications, text/xml, <Message>a&lt;é</Message>",
        "JSON, /hook?token=a%20b, /hook?token=a%20b, application/json, \"Message\":\"a<é\"",
        "SIMPLIFIED, /, /, text/plain, a<é"
    })
    void aTopicsPushVerifiesAgainstTheServedCertificate(
            String format, String path, String target, String type, String content) throws GeneralSecurityException {
        functions.call("createTopic", Json.of("{'topic':'news'}")).expect(200);
        functions
                .call(
                        "subscribe",
                        Json.of(
                                "{'topic':'news','subscription':'s','endpoint':'%s','notifyContentFormat':'%s'}",
                                receiver.url() + path, format))
                .expect(200);

        String id = functions
                .call("publish", Json.of("{'topic':'news','body':'a<é','tag':'红'}"))
                .expect(200)
                .as(FunctionsClient.Sent.class)
                .messageId();

        Receiver.Push push = receiver.awaitPushes(1).get(0);
        assertThat(push.target()).isEqualTo(target);
        assertThat(push.body()).contains(content);
        assertThat(push.header("Content-Type")).isEqualTo(type + ";charset=utf-8");
        assertThat(push.header("x-mns-message-id")).isEqualTo(id);
        assertThat(push.header("x-mns-message-tag").getBytes(ISO_8859_1))
                .asString(UTF_8)
                .isEqualTo("红");
        assertThat(decoded(push.header("Content-md5")))
                .isEqualTo(HexFormat.of()
                        .formatHex(MessageDigest.getInstance("MD5")
                                .digest(push.body().getBytes(UTF_8))));
        assertThat(verifies(push, push.target())).isTrue();
        assertThat(verifies(push, "/elsewhere")).isFalse();
    }

    @Test
    void aTriggerPushesACloudEventAndDeletesTheMessage() {
        putTrigger("");

        String id = functions
                .call("send", Json.of("{'queue':'orders','body':'hello','properties':{'n':7}}"))
                .expect(200)
                .as(FunctionsClient.Sent.class)
                .messageId();

        Receiver.Push push = receiver.awaitPushes(1).get(0);
        assertThat(Stream.of("ce-specversion", "ce-id", "ce-type", "ce-source", "Content-Type")
                        .map(push::header))
                .containsExactly(
                        "1.0",
                        id,
                        "esclusa.message",
                        "/accounts/" + account.name() + "/queues/orders",
                        "application/json");
        JsonObject data = new JsonObject(push.body());
        assertThat(data.getString("body")).isEqualTo("hello");
        assertThat(data.getJsonObject("properties").getInteger("n")).isEqualTo(7);
        assertThat(Instant.parse(push.header("ce-time")).toEpochMilli()).isEqualTo(data.getLong("enqueueTime"));
        awaitEmptyQueue();
    }

    @Test
    void anEventThatWasDroppedIntoTheQueueIsPushedAsThatSameEvent() {
        putTrigger("");
        String event = Json.of("{'specversion':'1.0','id':'7','source':'camera','type':'photo','data':{'é':1}}");

        cluster.b()
                .endpoint()
                .send(Request.of("POST", "/events/orders", event)
                        .with("Authorization", account.basicAuthorization())
                        .with("Content-Type", "application/cloudevents+json"))
                .expect(202);

        Receiver.Push push = receiver.awaitPushes(1).get(0);
        assertThat(push.body()).isEqualTo(event);
        assertThat(push.header("Content-Type")).startsWith("application/cloudevents+json");
        assertThat(push.header("ce-id")).isNull();
    }

    @Test
    void theConcurrencyHoldsAcrossInstances() {
        AtomicInteger open = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        receiver.does(push -> {
            most.accumulateAndGet(open.incrementAndGet(), Math::max);
            // The first three wait for each other, so the limit is reached however slow the machine is.
            Endpoint.VERTX.setPeriodic(100, timer -> {
                if (most.get() >= 3 && Endpoint.VERTX.cancelTimer(timer)) {
                    open.decrementAndGet();
                    push.answer(200);
                }
            });
        });
        putTrigger(",'concurrency':3,'ratePerSecond':1000,'timeoutSeconds':300");

        sendThroughBoth(40);

        awaitEmptyQueue();
        assertThat(most).hasValue(3);
    }

    @Test
    void theRateHoldsAcrossInstances() {
        putTrigger(",'ratePerSecond':10,'contentType':'text/plain','enabled':false");
        sendThroughBoth(32);
        long startNanos = System.nanoTime();

        putTrigger(",'ratePerSecond':10,'contentType':'text/plain'");

        List<Receiver.Push> pushes = receiver.awaitPushes(32);
        assertThat(pushes).extracting(Receiver.Push::body).contains("0", "31").doesNotHaveDuplicates();
        // The bucket holds two. A slow machine can only make this longer.
        assertThat(Duration.ofNanos(pushes.get(31).atNanos() - startNanos)).isGreaterThan(Duration.ofMillis(2990));
    }

    @Test
    void a429IsHonouredForAsLongAsItAsks() {
        receiver.does(push -> {
            receiver.does(next -> next.answer(200));
            push.response().putHeader("Retry-After", "3");
            push.answer(429);
        });
        putTrigger("");

        functions.send("orders", "hello");

        List<Receiver.Push> pushes = receiver.awaitPushes(2);
        assertThat(Duration.ofNanos(pushes.get(1).atNanos() - pushes.get(0).atNanos()))
                .isGreaterThan(Duration.ofMillis(2990));
        assertThat(pushes.get(1).header("ce-dequeuecount")).isEqualTo("1");
    }

    @Test
    void theOperatorAndTheAccountManageTheSameTriggers() {
        OperatorClient operator = cluster.b().operator();
        putTrigger(",'concurrency':7");

        assertThat(functions
                        .call("getTrigger", Json.of("{'trigger':'to-function'}"))
                        .expect(200)
                        .body())
                .isEqualTo(operator.call("GET", triggerPath).expect(200).body())
                .contains("\"concurrency\":7");
        assertThat(functions.call("listTriggers", "{}").expect(200).body())
                .isEqualTo(operator.call("GET", triggerPath.replace("/to-function", ""))
                        .expect(200)
                        .body())
                .contains("to-function");
        operator.call("PUT", triggerPath, Json.of("{'queue':'orders','url':'%s','concurrency':0}", receiver.url()))
                .expectError(400, "InvalidArgument", "concurrency");

        functions.call("deleteTrigger", Json.of("{'trigger':'to-function'}")).expect(200);
        operator.call("GET", triggerPath).expectError(404, "TriggerNotExist");
        putTrigger("");
        operator.succeed("DELETE", triggerPath, "");
        operator.call("GET", triggerPath).expectError(404, "TriggerNotExist");
    }

    private void putTrigger(String moreFields) {
        functions.createQueue("orders");
        cluster.a()
                .operator()
                .succeed(
                        "PUT", triggerPath, Json.of("{'queue':'orders','url':'%s'" + moreFields + "}", receiver.url()));
    }

    private void sendThroughBoth(int count) {
        for (int i = 0; i < count; i++) {
            cluster.instances().get(i % 2).mns(account).send("orders", Integer.toString(i));
        }
    }

    private void awaitEmptyQueue() {
        Wait.until(
                "the queue is empty",
                () -> cluster.a().mns(account).counts("orders").equals(MnsClient.Counts.NONE));
    }

    /** As a receiver does it, from the protocol's description. */
    private static boolean verifies(Receiver.Push push, String resource) throws GeneralSecurityException {
        String url = decoded(push.header("x-mns-signing-cert-url"));
        assertThat(url).startsWith("http://" + Ports.LOOPBACK + ":");
        Certificate certificate = CertificateFactory.getInstance("X.509")
                .generateCertificate(
                        new ByteArrayInputStream(RestAssured.get(url).asByteArray()));
        String mnsHeaders = push.headers().names().stream()
                .filter(name -> name.startsWith("x-mns-"))
                .sorted()
                .map(name -> name + ":" + push.header(name) + "\n")
                .collect(Collectors.joining());
        Signature signature = Signature.getInstance("SHA1withRSA");
        signature.initVerify(certificate);
        signature.update(String.join(
                        "\n",
                        "POST",
                        push.header("Content-md5"),
                        push.header("Content-Type"),
                        push.header("Date"),
                        mnsHeaders + resource)
                .getBytes(ISO_8859_1));
        return signature.verify(Base64.getDecoder().decode(push.header("Authorization")));
    }

    private static String decoded(String base64) {
        return new String(Base64.getDecoder().decode(base64), UTF_8);
    }
}
