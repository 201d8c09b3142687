package io.esclusa.changes;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.error.ErrorCode;
import io.esclusa.operator.Operator;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.rig.Cluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ChangesTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Operator operator = cluster.start().engine().operator();

    @Test
    void anAccountsLifeIsOnRecordNewestFirstAndOutlivesIt() {
        await(operator.accounts().put("acme"));
        await(operator.accounts().put("acme"));
        await(operator.accounts().put("other"));
        String key = await(operator.keys().create("acme")).accessKeyId();
        cluster.advance(5);
        await(operator.keys().revoke("acme", key));
        await(operator.accounts().delete("acme"));

        assertThat(all("acme"))
                .map(entry -> "%d %s %s %s: %s > %s"
                        .formatted(
                                entry.time() - Cluster.START_MILLIS,
                                entry.by(),
                                entry.kind(),
                                entry.name(),
                                entry.before(),
                                entry.after()))
                .containsExactly(
                        "5 OPERATOR account acme: exists > null",
                        "5 OPERATOR access-key " + key + ": valid > null",
                        "0 OPERATOR access-key " + key + ": null > valid",
                        "0 OPERATOR account acme: null > exists");
        assertThat(all(null)).hasSize(5);
    }

    @Test
    void aChangeThatFailsLeavesNoEntry() {
        await(operator.accounts().put("acme"));
        refused(ErrorCode.ACCESS_KEY_NOT_EXIST, () -> await(operator.keys().revoke("acme", "nobody")));
        assertThat(all("acme")).map(ChangeEntry::kind).containsExactly("account");
    }

    @Test
    void aTenantPushesOutOnlyItsOwnEntries() {
        long acme = await(operator.accounts().put("acme")).id();
        long other = await(operator.accounts().put("other")).id();
        recordByKey(other, 1);
        recordByKey(acme, 1005);

        assertThat(all("other")).hasSize(2);
        List<ChangeEntry> entries = all("acme");
        assertThat(entries).hasSize(1001).doesNotHaveDuplicates();
        assertThat(entries.get(0).after()).isEqualTo("1005");
        assertThat(entries.get(999).after()).isEqualTo("6");
        assertThat(entries.get(1000).by()).isEqualTo(Actor.Origin.OPERATOR);
    }

    @Test
    void entriesGoAfter400Days() {
        await(operator.accounts().put("first"));
        cluster.advance(Duration.ofDays(400).toMillis());
        await(operator.accounts().put("second"));
        assertThat(all("first")).hasSize(1);
        cluster.advance(1);
        await(operator.accounts().put("third"));
        assertThat(all(null)).map(ChangeEntry::name).containsExactly("third", "second");
    }

    private void recordByKey(long account, int times) {
        cluster.database()
                .execute(
                        "SELECT record_change(%d, 'thing', 'x', NULL, n::text, 'ACCESS_KEY', 'k') FROM generate_series(1, %d) n"
                                .formatted(account, times));
    }

    private List<ChangeEntry> all(String account) {
        List<ChangeEntry> entries = new ArrayList<>();
        for (String marker = ""; marker != null; ) {
            Page<ChangeEntry> page = await(operator.changes().list(account, PageRequest.of(null, marker, 400)));
            entries.addAll(page.entries());
            marker = page.nextMarker();
        }
        return entries;
    }
}
