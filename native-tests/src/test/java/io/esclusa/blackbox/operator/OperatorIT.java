package io.esclusa.blackbox.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.OnSharedCluster;
import io.esclusa.blackbox.harness.Wait;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperatorIT extends OnSharedCluster {
    private record AccountInfo(String account, long accountId) {}

    private record Accounts(List<AccountInfo> accounts) {}

    private record Quota(int tps, double elasticCeiling, int selfServiceMaxTps, long maxStoredBytes) {}

    private record Usage(long tps) {}

    private static final Quota DEFAULT_QUOTA = new Quota(20_000, 2, 100_000, 10L << 30);

    private final OperatorClient operator = a.operator();
    private final String path = "/admin/accounts/" + account.name();

    @Test
    void puttingAnAccountAgainChangesNothing() {
        AccountInfo before = operator.call("GET", path).expect(200).as(AccountInfo.class);

        b.operator().succeed("PUT", path, "{}");

        assertThat(operator.call("GET", "/admin/accounts?prefix=" + account.name())
                        .expect(200)
                        .as(Accounts.class)
                        .accounts())
                .containsExactly(before);
        mns.createQueue("orders");
    }

    @Test
    void aDeletedAccountIsGoneWithItsKeys() {
        b.mns(account).call("GET", "/queues").expect(200);

        operator.succeed("DELETE", path, "");

        operator.call("GET", path).expectError(404, "AccountNotExist");
        awaitRefusalOf(account);
    }

    @Test
    void allKeysOfAnAccountReachItsQueuesUntilTheyAreRevoked() {
        Account second = operator.newKey(account.name());
        mns.createQueue("orders");
        b.mns(second).send("orders", "hi");

        operator.succeed("DELETE", path + "/keys/" + second.accessKeyId(), "");

        awaitRefusalOf(second);
        assertThat(mns.take("orders").text("MessageBody")).isEqualTo("hi");
    }

    @Test
    void aSecretIsShownOnceAndIsNotStoredInTheClear() {
        assertThat(operator.call("GET", path + "/keys").expect(200).body())
                .contains(account.accessKeyId())
                .doesNotContain(account.accessKeySecret());
        assertThat(Cluster.shared()
                        .database()
                        .column("select k::text from esclusa.access_key k where id = ?", account.accessKeyId()))
                .singleElement()
                .asString()
                .doesNotContain(
                        account.accessKeySecret(),
                        HexFormat.of().formatHex(account.accessKeySecret().getBytes(UTF_8)));
    }

    @Test
    void aQuotaIsReplacedWholeAndDeletingItRestoresTheDefault() {
        Quota custom = new Quota(500, 1.5, 900, 1 << 20);
        assertThat(quota()).isEqualTo(DEFAULT_QUOTA);

        operator.succeed("PUT", path + "/quota", custom);
        assertThat(quota()).isEqualTo(custom);

        operator.succeed("PUT", path + "/quota", Json.of("{'tps':70}"));
        assertThat(quota()).isEqualTo(new Quota(70, 2, 70, DEFAULT_QUOTA.maxStoredBytes()));

        operator.succeed("DELETE", path + "/quota", "");
        assertThat(quota()).isEqualTo(DEFAULT_QUOTA);
    }

    @Test
    void usageOnOneInstanceShowsOnAnother() {
        assertThat(usage()).isZero();

        Wait.until("the calls are counted", () -> {
            b.mns(account).call("GET", "/queues").expect(200);
            return usage() > 0;
        });
    }

    @Test
    void badInputNamesItsFieldAndChangesNothing() {
        operator.call("PUT", path + "/quota", "{}").expectError(400, "InvalidArgument", "tps");
        operator.call("PUT", path + "/quota", Json.of("{'tps':-1}"))
                .expectError(400, "InvalidArgument", "tps", "between");
        operator.call("PUT", path + "/quota", Json.of("{'tps':5,'elasticCeiling':0.5}"))
                .expectError(400, "InvalidArgument", "elasticCeiling", "between 1");
        operator.call("PUT", path + "/quota", "{").expectError(400, "InvalidArgument", "JSON");
        operator.call("PUT", "/admin/accounts/under_score", "{}").expectError(400, "InvalidArgument", "account name");
        operator.call("POST", "/admin/accounts/missing/keys", "{}").expectError(404, "AccountNotExist");

        assertThat(quota()).isEqualTo(DEFAULT_QUOTA);
    }

    @Test
    void onlyTheOperatorsTokenOpensTheApiAndTheMetrics() {
        for (String target : List.of(path, "/q/metrics", "/q/health/../metrics", "/queues/.." + path)) {
            Request read = Request.of("GET", target);
            a.endpoint().send(read).expect(401);
            a.endpoint().send(read.with("Authorization", "Bearer wrong")).expect(401);
            a.endpoint()
                    .send(read.with("Authorization", account.basicAuthorization()))
                    .expect(401);
        }

        assertThat(operator.call("GET", "/q/metrics").expect(200).body()).contains("# TYPE");
    }

    private void awaitRefusalOf(Account key) {
        for (Instance instance : List.of(a, b)) {
            Wait.until(
                            "the key is refused",
                            () -> instance.mns(key).call("GET", "/queues"),
                            reply -> reply.status() != 200)
                    .expectError(403, "InvalidAccessKeyId");
        }
    }

    private Quota quota() {
        return b.operator().call("GET", path + "/quota").expect(200).as(Quota.class);
    }

    private long usage() {
        return operator.call("GET", path + "/usage").expect(200).as(Usage.class).tps();
    }
}
