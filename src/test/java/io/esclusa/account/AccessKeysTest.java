package io.esclusa.account;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esclusa.Engine;
import io.esclusa.call.Caller;
import io.esclusa.error.ErrorCode;
import io.esclusa.rig.Cluster;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AccessKeysTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Engine a = cluster.start().engine();
    private final Engine b = cluster.start().engine();
    private final Account account = await(a.operator().accounts().put("acme"));
    private final NewKey key = await(a.operator().keys().create("acme"));

    @Test
    void aKeyStandsForItsAccountAndItsSecretIsNotInTheDatabase() {
        Credential found = await(b.credentials().find(key.accessKeyId()));

        assertThat(found.caller()).isEqualTo(new Caller(account.id(), "acme", key.accessKeyId()));
        assertThat(found.hasSecret(key.accessKeySecret())).isTrue();
        assertThat(found.hasSecret(key.accessKeySecret() + "x")).isFalse();
        assertThat(cluster.database().text("SELECT encode(sealed_secret, 'escape') FROM access_key") + found + key)
                .doesNotContain(key.accessKeySecret());
    }

    @Test
    void aRevokedKeyStopsHereAtOnceAndElsewhereWithinASecond() {
        await(a.credentials().find(key.accessKeyId()));
        await(b.credentials().find(key.accessKeyId()));

        await(a.operator().keys().revoke("acme", key.accessKeyId()));

        refused(ErrorCode.INVALID_ACCESS_KEY_ID, () -> await(a.credentials().find(key.accessKeyId())));
        cluster.advance(1000);
        refused(ErrorCode.INVALID_ACCESS_KEY_ID, () -> await(b.credentials().find(key.accessKeyId())));
    }

    @Test
    void anAccountHasAHundredKeysAtMost() {
        for (int keys = 1; keys < 100; keys++) {
            await(a.operator().keys().create("acme"));
        }

        assertThatThrownBy(() -> await(b.operator().keys().create("acme")))
                .hasMessageContaining("at most 100 access keys");
    }

    @Test
    void aFloodOfMadeUpKeysSharesOneLookUp() {
        long before = b.datastores().hot().transactions();

        List<Future<Credential>> lookUps = cluster.onLoop(() -> IntStream.range(0, 500)
                .mapToObj(i -> b.credentials().find("made-up-" + i))
                .toList());
        cluster.settle();

        assertThat(lookUps).allMatch(Future::failed);
        assertThat(b.datastores().hot().transactions() - before).isEqualTo(1);
    }

    @Test
    void aSealedSecretOpensOnlyUnderItsMasterKeyAndLabel() {
        MasterKey right = new MasterKey("r".repeat(32));
        byte[] sealed = right.seal("label", "secret");

        assertThat(right.open("label", sealed)).contains("secret");
        assertThat(right.open("other label", sealed)).isEmpty();
        assertThat(new MasterKey("w".repeat(32)).open("label", sealed)).isEmpty();
    }
}
