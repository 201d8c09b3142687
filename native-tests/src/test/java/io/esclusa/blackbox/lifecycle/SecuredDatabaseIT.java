package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Wait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A database as a provider runs it: TLS only, a password, and no superuser. A private PostgreSQL stands in for it. */
class SecuredDatabaseIT {
    private static final Launch HOST = Launch.bare();
    private static final DataDirectory DATA = DataDirectory.of(HOST);
    private static final String PASSWORD = "p%40ss+w%2Frd%20$%7Bx%7D";
    private static Instance host;

    @BeforeAll
    static void start() throws Exception {
        host = HOST.start();
        DATA.sql("create role tenant login password 'p@ss+w/rd ${x}'");
        DATA.sql("create database jobs owner tenant");
        Certificate.in(DATA.cluster());
        Path rules = DATA.cluster().resolve("pg_hba.conf");
        Files.writeString(rules, "hostnossl all tenant all reject\n" + Files.readString(rules));
        DATA.sql("alter system set ssl = on");
        DATA.sql("select pg_reload_conf()");
        Wait.until("TLS is on", () -> DATA.sql("show ssl").equals("on"));
    }

    @AfterAll
    static void stop() {
        host.close();
    }

    @Test
    void servesOverVerifiedTlsAndOverUnverifiedTls() {
        for (String query : List.of("sslmode=verify-full&sslrootcert=" + certificate(), "sslmode=require")) {
            try (Instance instance = launch("localhost", PASSWORD, query).start()) {
                FunctionsClient functions =
                        instance.functions(instance.operator().newAccount());
                functions.createQueue("q");
                functions.send("q", query);
                assertThat(functions.take("q").body()).isEqualTo(query);
            }
        }
    }

    @Test
    void refusesACertificateForAnotherName() {
        assertThat(Refusal.of(launch(Ports.LOOPBACK, PASSWORD, "sslmode=verify-full&sslrootcert=" + certificate())))
                .contains("SSL handshake failed");
    }

    @Test
    void refusesACertificateThatNoAuthorityVouchesFor() {
        assertThat(Refusal.of(launch("localhost", PASSWORD, "sslmode=verify-ca")))
                .contains("SSL handshake failed");
    }

    @Test
    void aWrongPasswordIsNamedButNotQuoted() {
        assertThat(Refusal.of(launch("localhost", "s3cret", "sslmode=require")))
                .contains("password authentication failed")
                .doesNotContain("s3cret");
    }

    private static Launch launch(String hostName, String password, String query) {
        return Launch.bare()
                .with(
                        "ESCLUSA_DB_URL",
                        "postgres://tenant:%s@%s:%d/jobs?%s".formatted(password, hostName, DATA.port(), query))
                .with("ESCLUSA_MASTER_KEY", Launch.MASTER_KEY)
                .with("ESCLUSA_ADMIN_TOKEN", Launch.ADMIN_TOKEN);
    }

    private static Path certificate() {
        return DATA.cluster().resolve("server.crt");
    }
}
