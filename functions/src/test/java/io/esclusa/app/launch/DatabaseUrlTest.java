package io.esclusa.app.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esclusa.app.error.CannotStart;
import io.vertx.pgclient.SslMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
    @Test
    void readsEveryPart() {
        assertThat(DatabaseUrl.parse(
                        "postgresql://me:pw@db_1.test:6543/jobs?sslmode=verify-full&sslrootcert=/a%20b.pem"))
                .isEqualTo(new DatabaseUrl("db_1.test", 6543, "jobs", "me", "pw", SslMode.VERIFY_FULL, "/a b.pem"));
    }

    @Test
    void readsBackWhatItWrites() {
        DatabaseUrl url = new DatabaseUrl("[::1]", 6543, "a/b?", "m:e@", "p@ s+%é:/", SslMode.VERIFY_CA, "/a b&c=.pem");

        assertThat(DatabaseUrl.parse(url.withPassword())).isEqualTo(url);
    }

    @Test
    void fillsInWhatIsLeftOut() {
        assertThat(DatabaseUrl.parse("postgres://me@db.test"))
                .isEqualTo(new DatabaseUrl("db.test", 5432, "me", "me", "", SslMode.PREFER, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "127.0.0.1", "[::1]"})
    void spendsNothingOnEncryptingLoopback(String host) {
        assertThat(DatabaseUrl.parse("postgresql://me:pw@" + host + ":1/db").sslMode())
                .isEqualTo(SslMode.DISABLE);
    }

    @ParameterizedTest
    @CsvSource({"p%40ss%2F%25, p@ss/%", "a+b, a+b", "a:b@c/d?e, a:b@c/d?e", "${x}\\y, ${x}\\y", "%C3%B1, ñ"})
    void keepsAPasswordAsItWasMeant(String written, String meant) {
        assertThat(DatabaseUrl.parse("postgresql://me:" + written + "@db.test/db")
                        .password())
                .isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource({
        "mysql://me:s3cret@db.test/db, must look like",
        "postgresql://me:s3cret@/db, must look like",
        "postgresql://me:s3cret@db.test:65536/db, port",
        "postgresql://me:s3cret%zz@db.test/db, %25",
        "postgresql://me:s3cret@db.test/db?sslmode=always, sslmode",
        "postgresql://me@db.test/db?password=s3cret, no parameters but"
    })
    void namesTheFaultWithoutQuotingThePassword(String url, String words) {
        assertThatThrownBy(() -> DatabaseUrl.parse(url))
                .isInstanceOf(CannotStart.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("s3cret");
    }
}
