package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Instances on the database of {@code ESCLUSA_DB_URL}. The first three start at one moment, and find it empty. */
class SharedDatabaseIT {
    private static final Database DATABASE = Database.fresh();
    private static final List<Launch> FIRST = Stream.generate(
                    () -> Launch.on(DATABASE).without("ESCLUSA_ADMIN_TOKEN"))
            .limit(3)
            .toList();
    private static List<Instance> first;

    @BeforeAll
    static void start() {
        first = FIRST.stream().map(Launch::spawn).toList();
        first.forEach(Instance::awaitReady);
    }

    @AfterAll
    static void stop() {
        first.forEach(Instance::close);
    }

    @Test
    void instancesThatStartTogetherShareOneTokenAndOneKey() {
        List<DataDirectory> directories = FIRST.stream().map(DataDirectory::of).toList();
        String token = directories.get(0).credential("ESCLUSA_ADMIN_TOKEN");
        Account account = directories.get(0).defaultAccount();

        assertThat(directories).extracting(DataDirectory::defaultAccount).containsOnly(account);
        first.get(0).functions(account).createQueue("shared");
        for (Instance instance : first) {
            new OperatorClient(instance.endpoint(), token).succeed("GET", "/admin/accounts/default", "");
            instance.functions(account).send("shared", "hello");
        }
    }

    @Test
    void aWrongMasterKeyStopsStartUp() {
        String wrong = "not-" + Launch.MASTER_KEY;

        assertThat(Refusal.of(Launch.on(DATABASE).with("ESCLUSA_MASTER_KEY", wrong)))
                .contains("master key")
                .doesNotContain(wrong);
    }

    @Test
    void aDatabaseThatCannotHoldAllTextIsRefused() {
        DATABASE.execute("create database latin template template0 encoding 'LATIN1' locale 'C'");
        String url = DATABASE.url().replaceFirst("\\w+$", "latin");

        assertThat(Refusal.of(Launch.on(DATABASE).with("ESCLUSA_DB_URL", url))).contains("LATIN1", "must be UTF8");
    }

    @Test
    void aStartOnACurrentSchemaNeedsNeitherFlywayNorADataDirectory() throws Exception {
        Account given = new Account("default", "given-key", "a $ecret ${with} \\ marks");
        Launch launch = withKey(given).with("ESCLUSA_DATA_DIR", "/dev/null/absent");

        try (var connection = DATABASE.connect();
                var statement = connection.createStatement()) {
            // Flyway would wait for this lock for ever.
            connection.setAutoCommit(false);
            statement.execute("lock esclusa.flyway_schema_history");
            try (Instance instance = launch.start()) {
                instance.functions(given).createQueue("given");
                instance.operator().succeed("GET", "/admin/accounts/default", "");
                assertThat(instance.log()).doesNotContain("WARN", "ERROR", given.accessKeySecret());
            }
        }
    }

    @Test
    void aRevokedKeyStaysRevokedThoughTheEnvironmentStillNamesIt() {
        Account revoked = new Account("default", "revoked-key", "the secret of a revoked key");

        try (Instance instance = withKey(revoked).start()) {
            instance.operator().succeed("DELETE", "/admin/accounts/default/keys/revoked-key", "");
            instance.restart();

            instance.functions(revoked)
                    .call("createQueue", Json.of("{'queue':'q'}"))
                    .expect(403);
            assertThat(instance.log()).contains("ESCLUSA_ACCESS_KEY_ID", "has been deleted");
        }
    }

    @Test
    void aSchemaOfANewerProgramIsRefusedAndOneOfAnotherBuildIsCheckedAgain() {
        String digest = DATABASE.column("select schema_digest from esclusa.installation")
                .get(0);
        DATABASE.execute("""
                update esclusa.installation set schema_digest = 'another';
                insert into esclusa.flyway_schema_history
                values (9000, '9000', 'future', 'SQL', 'V9000__future.sql', 1, 'postgres', now(), 1, true)""");
        try {
            assertThat(Refusal.of(Launch.on(DATABASE))).contains("newer than this program", "9000");
        } finally {
            DATABASE.execute("delete from esclusa.flyway_schema_history where version = '9000'");
        }

        Launch.on(DATABASE).start().close();
        assertThat(DATABASE.column("select schema_digest from esclusa.installation"))
                .containsExactly(digest);
    }

    private static Launch withKey(Account account) {
        return Launch.on(DATABASE)
                .with("ESCLUSA_ACCESS_KEY_ID", account.accessKeyId())
                .with("ESCLUSA_ACCESS_KEY_SECRET", account.accessKeySecret());
    }
}
