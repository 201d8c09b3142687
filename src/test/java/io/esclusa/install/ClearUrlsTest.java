package io.esclusa.install;

import static io.esclusa.rig.Futures.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esclusa.account.MasterKey;
import io.esclusa.command.PutTrigger;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.TestDatabase;
import io.esclusa.rig.TestTopic;
import io.esclusa.trigger.TriggerAttributes;
import io.esclusa.trigger.TriggerName;
import io.vertx.core.Future;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClearUrlsTest {
    private static final String URL = "https://example.com/s3cret";

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final MasterKey masterKey = new MasterKey("the master key of the test of clear URLs");
    private final SealedUrls urls = new SealedUrls(masterKey);
    private final TestDatabase database = cluster.database();

    @Test
    void instancesThatStartTogetherSealEveryUrlOfAnOlderSchemaOnce() {
        Client shop = cluster.start().account("shop");
        long accountId = shop.caller().accountId();
        shop.queue("q");
        shop.call(new PutTrigger(
                new TriggerName("t"), TriggerAttributes.of("q", URL, null, null, null, null, null, null)));
        TestTopic topic = TestTopic.create(shop, "news");
        topic.subscribe("pushed", URL, null, null);
        topic.subscribe("queued", "queues/q", null, null);
        makeAsInSchema11();

        await(Future.all(
                ClearUrls.seal(database.backend().pool(), masterKey),
                ClearUrls.seal(database.backend().pool(), masterKey)));

        for (String stored : List.of("url FROM push_trigger", "endpoint FROM subscription WHERE name = 'pushed'")) {
            assertThat(urls.open(accountId, database.text("SELECT " + stored))).isEqualTo(URL);
        }
        for (String table : List.of("alert_rule", "alert", "alert_event")) {
            assertThat(urls.open(SealedUrls.OPERATOR, database.text("SELECT webhook FROM " + table)))
                    .isEqualTo(URL);
        }
        assertThat(database.text("SELECT endpoint FROM subscription WHERE name = 'queued'"))
                .isEqualTo("queues/q");
        assertThat(await(Installation.read(database.backend().pool()))
                        .orElseThrow()
                        .hasClearUrls())
                .isFalse();
    }

    @Test
    void aUrlThatIsCopiedToAnotherAccountDoesNotOpen() {
        String sealed = urls.seal(1, URL);

        assertThatThrownBy(() -> urls.open(2, sealed)).hasMessageContaining("does not open");
    }

    private void makeAsInSchema11() {
        database.execute("""
                DO $$ DECLARE c record; redo text := ''; BEGIN
                    FOR c IN SELECT conrelid::regclass AS relation, pg_get_constraintdef(oid) AS rule
                             FROM pg_constraint WHERE conname = 'url_is_sealed' LOOP
                        EXECUTE 'ALTER TABLE ' || c.relation || ' DROP CONSTRAINT url_is_sealed';
                        redo := redo || 'ALTER TABLE ' || c.relation || ' ADD CONSTRAINT url_is_sealed ' || c.rule || ';';
                    END LOOP;
                    UPDATE push_trigger SET url = ':url';
                    UPDATE subscription SET endpoint = ':url' WHERE endpoint_queue IS NULL;
                    INSERT INTO alert_rule VALUES ('r', 'TPS', NULL, NULL, NULL, 1, 0, ':url', true);
                    INSERT INTO alert VALUES ('r', 'TPS', 'shop', '', '', 0, true, 1, 1, ':url');
                    PERFORM note_alert(alert, 'FIRING', 0) FROM alert;
                    INSERT INTO installation (id, has_clear_urls) VALUES (1, true) ON CONFLICT (id) DO UPDATE SET has_clear_urls = true;
                    EXECUTE redo;
                END $$""".replace(":url", URL));
    }
}
