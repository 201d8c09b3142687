package io.esclusa.blackbox.database;

import static io.esclusa.blackbox.client.Xml.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Wait;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Long spans of time, passed by moving the database's clock. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClockIT {
    @AutoClose
    private final Cluster cluster = Cluster.start(1, launch -> launch);

    private final Database database = cluster.database();
    private final Account account = cluster.newAccount();
    private final MnsClient mns = cluster.a().mns(account);

    @Test
    void aMessageDelayedForDaysComesWhenItIsDueThoughTheInstanceWasFrozenThen() {
        mns.createQueue("delayed");
        mns.send("delayed", "late", tag("DelaySeconds", Duration.ofDays(3).toSeconds()));

        database.advanceClock(Duration.ofHours(71));
        mns.receive("delayed", 0).expectError(404, "MessageNotExist");
        cluster.a().freeze();
        database.advanceClock(Duration.ofHours(1));
        cluster.a().resume();

        assertThat(mns.take("delayed").text("MessageBody")).isEqualTo("late");
    }

    @Test
    void aReceiptLapsesWithItsVisibilityTimeout() {
        mns.createQueue("leased", tag("VisibilityTimeout", Duration.ofHours(12).toSeconds()));
        mns.send("leased", "job");
        String handle = mns.take("leased").text("ReceiptHandle");

        database.advanceClock(Duration.ofHours(11));
        mns.receive("leased", 0).expectError(404, "MessageNotExist");
        database.advanceClock(Duration.ofHours(1));

        mns.delete("leased", handle).expectError(404, "MessageNotExist");
        assertThat(mns.take("leased").number("DequeueCount")).isEqualTo(2);
    }

    @Test
    void aMessageIsGoneAfterItsRetentionAndMaintenanceFreesItsSpace() {
        long storedBefore = storedPayloads();
        mns.createQueue(
                "brief", tag("MessageRetentionPeriod", Duration.ofHours(1).toSeconds()));
        mns.send("brief", "old");

        database.advanceClock(Duration.ofMinutes(50));
        assertThat(mns.counts("brief").active()).isEqualTo(1);
        database.advanceClock(Duration.ofMinutes(11));

        mns.receive("brief", 0).expectError(404, "MessageNotExist");
        assertThat(mns.counts("brief")).isEqualTo(MnsClient.Counts.NONE);
        Wait.until("the message is removed", () -> {
            cluster.a().functions(account).call("maintain", "{}").expect(200);
            return storedPayloads() <= storedBefore;
        });
    }

    private long storedPayloads() {
        return database.number("select count(*) from esclusa.payload");
    }
}
