package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Receiver;
import io.esclusa.blackbox.harness.Wait;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Puts one of every kind of stored thing into a server, through its public interfaces. The server must have
 * {@link #settings}, so that what is due to be pushed stays.
 */
final class Stock {
    private static final String SHOP = "/admin/accounts/shop";
    private static final List<String> QUEUES = List.of("orders", "orders-dead", "invoices", "jobs");

    private final Instance server;
    private final OperatorClient operator;
    private final Receiver receiver;

    private record Token(String token) {}

    private Stock(Instance server, Receiver receiver) {
        this.server = server;
        this.operator = server.operator();
        this.receiver = receiver;
    }

    static Launch settings(Launch launch) {
        return Receiver.allowed(launch)
                .with("ESCLUSA_ADMIN_TOKEN", Launch.ADMIN_TOKEN)
                .with("ESCLUSA_MAINTENANCE_INTERVAL_MILLIS", 0);
    }

    static Inventory fill(Instance server, Database database, Receiver receiver) {
        Stock stock = new Stock(server, receiver);
        stock.define();
        Account shop = stock.operator.newKey("shop");
        Account revoked = stock.operator.newKey("shop");
        stock.operator.succeed("DELETE", SHOP + "/keys/" + revoked.accessKeyId(), "");
        String token = stock.put(SHOP + "/tokens/orders-in", "{'function':'send','queue':'orders'}")
                .as(Token.class)
                .token();
        FunctionsClient functions = server.functions(shop);
        stock.applyForQuota(functions, database.clock());
        String receipt = stock.storeMessages(functions);
        stock.leaveUsage();
        stock.leavePushes(functions);
        String certificate = server.endpoint()
                .send(Request.of("GET", Inventory.CERTIFICATE))
                .expect(200)
                .body();
        return new Inventory(
                database.clock(), receiver.url(), shop, revoked, token, receipt, certificate, stock.read(shop));
    }

    private void define() {
        operator.succeed("POST", "/admin/manifest", Json.of("""
                {'accounts': {
                   'shop': {
                     'quota': {'tps': 5000, 'elasticCeiling': 1.5, 'selfServiceMaxTps': 8000, 'maxStoredBytes': 123456789},
                     'queues': {
                       'orders': {'visibilityTimeout': 3600, 'messageRetentionPeriod': 604800, 'maximumMessageSize': 20000,
                                  'dlqPolicy': {'deadLetterTargetQueue': 'orders-dead', 'maxReceiveCount': 1}},
                       'orders-dead': {}, 'invoices': {'loggingEnabled': true}, 'jobs': {}},
                     'topics': {'sales': {'subscriptions': {
                       'to-invoices': {'endpoint': 'queues/invoices', 'filterTag': 'paid', 'notifyContentFormat': 'SIMPLIFIED'},
                       'hook': {'endpoint': '%1$s/hook', 'notifyContentFormat': 'JSON',
                                'notifyStrategy': 'EXPONENTIAL_DECAY_RETRY'}}}},
                     'triggers': {'work': {'queue': 'jobs', 'url': '%1$s/work', 'ratePerSecond': 20}}},
                   'quiet': {}},
                 'applications': {'checkout': {'account': 'shop', 'refusal': {'status': 503, 'body': 'Busy.'}}},
                 'flowRules': {
                   'pay': {'application': 'checkout', 'interface': '/pay', 'qps': 2.5, 'effect': 'WAITING_IN_LINE', 'scope': 'CLUSTER'},
                   'no-listing': {'interface': 'ListQueue', 'account': 'quiet', 'qps': 0, 'effect': 'FAST_FAILURE'}},
                 'alertRules': {
                   'backlog': {'metric': 'BACKLOG', 'account': 'shop', 'queue': 'orders', 'threshold': 1, 'webhook': '%1$s/alert'}}}
                """, receiver.url()));
        put(SHOP + "/guard?queue=orders", "{'mode':'OBSERVE'}");
    }

    private void applyForQuota(FunctionsClient functions, long now) {
        long day = Duration.ofDays(1).toMillis();
        call(functions, "applyForQuota", "{'tps':6000,'reason':'granted'}");
        call(functions, "applyForQuota", "{'tps':90000,'reason':'pending'}");
        call(
                functions,
                "reserveQuota",
                Json.of("{'tps':7000,'startTime':%s,'endTime':%s}", now + 30 * day, now + 31 * day));
    }

    /** Leaves a dead letter, a bundle that is part deleted, part leased and part visible, and a delayed message. */
    private String storeMessages(FunctionsClient functions) {
        functions.send("orders", "dead");
        String handle = functions.take("orders").receiptHandle();
        call(
                functions,
                "changeVisibility",
                Json.of("{'queue':'orders','receiptHandle':'%s','visibilityTimeout':0}", handle));
        assertThat(functions.receive("orders", 0)).isEmpty();

        call(functions, "batchSend", """
                {'queue':'orders','messages':[{'body':'deleted'},{'body':'leased'},{'body':'visible: ñ 水 🚢 <&>\\r\\n',
                  'properties':{'text':'a','number':1.50,'truth':true,'bytes':{'base64':'AAE='}},
                  'systemProperties':{'baggage':'k=v'}}]}""");
        functions.delete("orders", functions.take("orders").receiptHandle()).expect(200);
        String receipt = functions.take("orders").receiptHandle();
        call(functions, "send", Json.of("{'queue':'orders','body':'%s','priority':1}", "large ".repeat(3000)));
        call(functions, "send", "{'queue':'orders','body':'delayed','delaySeconds':86400}");
        return receipt;
    }

    private void leaveUsage() {
        FunctionsClient quiet = server.functions(operator.newKey("quiet"));
        quiet.createQueue("empty");
        quiet.call("listQueues", "{}").expect(429);
        Wait.until("the usage is written", () -> Inventory.hasUsage(operator));
    }

    /** The alert is fired and posted first, since the housekeeping that does so would make the other pushes too. */
    private void leavePushes(FunctionsClient functions) {
        Wait.until("the alert is posted", () -> {
            call(functions, "maintain", "{}");
            return operator.succeed("GET", "/admin/alert-events", "").body().contains("DELIVERED");
        });
        call(functions, "publish", "{'topic':'sales','body':'published','tag':'paid'}");
        functions.send("jobs", "triggered");
    }

    private List<Inventory.Reading> read(Account shop) {
        Stream<Request> asOperator = Stream.of(
                        "/admin/manifest",
                        "/admin/accounts",
                        SHOP + "/keys",
                        SHOP + "/tokens",
                        SHOP + "/guard?queue=orders",
                        "/admin/quota-applications",
                        "/admin/changes",
                        "/admin/alerts",
                        "/admin/alert-events")
                .map(path -> Request.of("GET", path));
        Stream<Request> asShop = Stream.concat(
                Stream.of(
                        Request.of("POST", "/fn/listQueues", "{}"),
                        Request.of("POST", "/fn/listTopics", "{}"),
                        Request.of("POST", "/fn/listTriggers", "{}"),
                        Request.of("POST", "/fn/listSubscriptions", Json.of("{'topic':'sales'}"))),
                QUEUES.stream()
                        .map(queue ->
                                Request.of("POST", "/fn/peek", Json.of("{'queue':'%s','maxMessages':16}", queue))));
        return Stream.concat(asOperator, asShop)
                .map(request -> Inventory.Reading.take(
                        server, shop, request.target(), request.body().toString()))
                .toList();
    }

    private Reply put(String path, String json) {
        return operator.succeed("PUT", path, Json.of(json));
    }

    private static void call(FunctionsClient functions, String function, String json) {
        functions.call(function, Json.of(json)).expect(200);
    }
}
