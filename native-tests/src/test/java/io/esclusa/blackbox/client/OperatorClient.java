package io.esclusa.blackbox.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;

/** The operator's API. */
public record OperatorClient(Endpoint endpoint, String token) {
    private record Key(String accessKeyId, String accessKeySecret) {}

    public Reply call(String method, String path) {
        return call(method, path, "");
    }

    /** The body is a record, or JSON text. */
    public Reply call(String method, String path, Object body) {
        return endpoint.rest(method, path, "Bearer " + token, Json.write(body));
    }

    /** Makes an account with a new name, and a key for it. */
    public Account newAccount() {
        String name = "test-" + UUID.randomUUID();
        succeed("PUT", "/admin/accounts/" + name, "{}");
        return newKey(name);
    }

    public Account newKey(String account) {
        Key key = succeed("POST", "/admin/accounts/" + account + "/keys", "{}").as(Key.class);
        return new Account(account, key.accessKeyId(), key.accessKeySecret());
    }

    /** Sets a quota with no elastic room above it. */
    public void capQuota(Account account, int tps) {
        succeed("PUT", "/admin/accounts/" + account.name() + "/quota", Json.of("{'tps':%s,'elasticCeiling':1}", tps));
    }

    public Reply succeed(String method, String path, Object body) {
        Reply reply = call(method, path, body);
        assertThat(reply.status()).as("%s %s gave %s", method, path, reply).isBetween(200, 299);
        return reply;
    }
}
