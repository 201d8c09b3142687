package io.esclusa.blackbox.access;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Receiver;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** An account that has one of everything, under the names in {@code routes.txt}. */
final class Tenant {
    /** What its messages say. */
    static final String BODY = "for-the-owner-alone";

    private static final Pattern PLACEHOLDER =
            Pattern.compile("\\{(account|key|url|handle|consumer|application|now|tomorrow)}");
    private static final String MANIFEST = """
            {'accounts': {'{account}': {
                'quota': {'tps': 10000},
                'keys': {'{key}': {'accessKeySecret': '%s'}},
                'queues': {'orders': {'visibilityTimeout': 600}, 'dead': {}, 'invoices': {}},
                'topics': {'sales': {'subscriptions': {'hook': {'endpoint': '{url}'}}}},
                'triggers': {'billing': {'queue': 'invoices', 'url': '{url}'}}}},
             'applications': {'{account}': {'account': '{account}'}},
             'flowRules': {'{account}': {'application': '{account}', 'interface': '/pay', 'qps': 1000, 'effect': 'FAST_FAILURE'}},
             'alertRules': {'{account}': {'metric': 'BACKLOG', 'account': '{account}', 'queue': 'dead', 'threshold': 1, 'webhook': '{url}'}}}""";

    final Account account;
    final String url;
    /** It is good for sending to {@code orders}. */
    final String token;

    private final Instance server;

    private record Applied(long applicationId) {}

    Tenant(Instance server, Receiver receiver) {
        this.server = server;
        String name = "test-" + UUID.randomUUID();
        account = new Account(name, "key-" + UUID.randomUUID(), Secrets.next());
        url = receiver.url() + "/" + Secrets.next() + "?code=" + Secrets.next();
        asOperator("POST", "/admin/manifest", fill(Json.of(MANIFEST, account.accessKeySecret())))
                .expect(200);
        token = token(account, "send").orElseThrow();
        call("send", "{'queue':'orders','body':'%s'}", BODY);
    }

    /** Makes a token for the function, on a thing of the name that this tenant's has. Not every function takes one. */
    Optional<String> token(Account holder, String function) {
        String secret = Secrets.next();
        String target =
                switch (function) {
                    case "maintain" -> "";
                    case "admit" -> ",'application':'" + account.name() + "'";
                    case "publish" -> ",'topic':'sales'";
                    default -> ",'queue':'orders'";
                };
        Reply reply = asOperator(
                "PUT",
                "/admin/accounts/" + holder.name() + "/tokens/" + function,
                Json.of("{'function':'%s','token':'%s'" + target + "}", function, secret));
        return Optional.of(secret).filter(made -> reply.status() == 200);
    }

    Request fill(Request template) {
        return fill(template, this::valueOf);
    }

    static Request fill(Request template, UnaryOperator<String> values) {
        return new Request(
                template.method(),
                fill(template.target(), values),
                template.headers(),
                Buffer.buffer(fill(template.body().toString(), values)));
    }

    /** A receipt and an application are made anew each time, since a request may use them up. */
    String valueOf(String placeholder) {
        return switch (placeholder) {
            case "account" -> account.name();
            case "key" -> account.accessKeyId();
            case "url" -> url;
            case "now" -> Long.toString(System.currentTimeMillis());
            case "tomorrow" ->
                Long.toString(Instant.now().plus(Duration.ofDays(1)).toEpochMilli());
            case "application" ->
                Long.toString(call("applyForQuota", "{'tps':800000}")
                        .as(Applied.class)
                        .applicationId());
            case "consumer" -> {
                receiptHandle();
                yield "worker";
            }
            default -> receiptHandle();
        };
    }

    /** The request with the credential that its guard asks for. */
    Request rightful(Route.Guard guard, Request request) {
        return switch (guard) {
            case SIGNATURE -> server.mns(account).signed(request);
            case KEY -> request.with("Authorization", account.basicAuthorization());
            case OPERATOR, FIGURES, SESSION -> request.with("Authorization", "Bearer " + Launch.ADMIN_TOKEN);
            case PUBLIC -> request;
        };
    }

    /** All that it has, as text. */
    String state() {
        return String.join(
                "\n",
                asOperator("GET", "/admin/manifest?account=" + account.name(), "")
                        .expect(200)
                        .body(),
                asOperator("GET", "/admin/changes?account=" + account.name(), "")
                        .expect(200)
                        .body(),
                call("listQuotaApplications", "{}").body(),
                call("getQueue", "{'queue':'orders'}").body(),
                call("getTopic", "{'topic':'sales'}").body(),
                call("getTrigger", "{'trigger':'billing'}").body(),
                call("listSubscriptions", "{'topic':'sales'}").body());
    }

    Reply call(String function, String singleQuoted, Object... values) {
        return server.endpoint()
                .send(server.functions(account).request(function, Json.of(singleQuoted, values)))
                .expect(200);
    }

    private String receiptHandle() {
        call("send", "{'queue':'orders','body':'%s'}", BODY);
        return call("receive", "{'queue':'orders','consumerId':'worker','waitSeconds':30}")
                .as(FunctionsClient.Messages.class)
                .messages()
                .get(0)
                .receiptHandle();
    }

    private Reply asOperator(String method, String target, String json) {
        return server.endpoint().send(rightful(Route.Guard.OPERATOR, Request.of(method, target, json)));
    }

    private String fill(String template) {
        return fill(template, this::valueOf);
    }

    private static String fill(String template, UnaryOperator<String> values) {
        return PLACEHOLDER.matcher(template).replaceAll(found -> values.apply(found.group(1)));
    }
}
