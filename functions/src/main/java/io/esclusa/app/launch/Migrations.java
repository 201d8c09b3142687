package io.esclusa.app.launch;

import io.esclusa.app.error.CannotStart;
import io.quarkus.flyway.runtime.QuarkusFlywayClassProvider;
import io.quarkus.flyway.runtime.QuarkusFlywayResourceProvider;
import io.quarkus.flyway.runtime.QuarkusPathLocationScanner;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * Brings the schema up to date with Flyway, and stamps it with the digest of the migrations. A start that finds its own
 * stamp never comes here, which is why Flyway is built by hand and not by its extension at every boot.
 */
final class Migrations {
    private static final int OLDEST_POSTGRES = 15;

    private Migrations() {}

    static void apply(DatabaseUrl url, String schemaDigest) {
        DataSource source = dataSource(url);
        try (Connection turn = source.getConnection();
                Statement lock = turn.createStatement()) {
            refuseUnfitServer(
                    turn.unwrap(PGConnection.class), turn.getMetaData().getDatabaseMajorVersion(), url);
            // Flyway's own lock covers neither the creation of the schema nor the stamp.
            turn.setAutoCommit(false);
            lock.execute("select pg_advisory_xact_lock(hashtextextended('esclusa migrations', 0))");
            Flyway flyway = flyway(source);
            refuseNewerSchema(flyway, url);
            flyway.migrate();
            try (PreparedStatement stamp = turn.prepareStatement("update esclusa.installation set schema_digest = ?")) {
                stamp.setString(1, schemaDigest);
                stamp.executeUpdate();
            }
            turn.commit();
        } catch (SQLException | FlywayException e) {
            throw new CannotStart("the schema at " + url + " cannot be brought up to date: " + e.getMessage());
        }
    }

    private static void refuseUnfitServer(PGConnection connection, int majorVersion, DatabaseUrl url) {
        String encoding = connection.getParameterStatus("server_encoding");
        if (majorVersion < OLDEST_POSTGRES || !"UTF8".equals(encoding)) {
            throw new CannotStart("the database at %s is %s on PostgreSQL %d. It must be UTF8, on %d or newer."
                    .formatted(url, encoding, majorVersion, OLDEST_POSTGRES));
        }
    }

    private static void refuseNewerSchema(Flyway flyway, DatabaseUrl url) {
        for (MigrationInfo applied : flyway.info().applied()) {
            if (applied.getState() == MigrationState.FUTURE_SUCCESS) {
                throw new CannotStart("the schema at " + url + " is newer than this program: it has migration "
                        + applied.getVersion() + ". Run a newer Esclusa.");
            }
        }
    }

    private static Flyway flyway(DataSource source) {
        FluentConfiguration configuration = Flyway.configure()
                .dataSource(source)
                .schemas("esclusa")
                .placeholderReplacement(false)
                .group(true);
        // A native executable cannot scan its class path, so Quarkus lists the migrations at build time.
        var scanner = new QuarkusPathLocationScanner(configuration, List.of(configuration.getLocations()));
        return configuration
                .resourceProvider(new QuarkusFlywayResourceProvider(scanner.scanForResources()))
                .javaMigrationClassProvider(new QuarkusFlywayClassProvider<>(scanner.scanForClasses()))
                .load();
    }

    private static DataSource dataSource(DatabaseUrl url) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {url.host()});
        source.setPortNumbers(new int[] {url.port()});
        source.setDatabaseName(url.database());
        source.setUser(url.user());
        source.setPassword(url.password());
        source.setApplicationName("esclusa-migrations");
        source.setSslMode(url.sslMode().value);
        if (url.rootCertificate() != null) {
            source.setSslRootCert(url.rootCertificate());
        } else if (url.verifiesCertificate()) {
            source.setSslfactory(DefaultJavaSSLFactory.class.getName());
        }
        return source;
    }
}
