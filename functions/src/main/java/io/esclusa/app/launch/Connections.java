package io.esclusa.app.launch;

import io.esclusa.app.error.CannotStart;
import io.quarkus.reactive.pg.client.PgPoolCreator;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import io.vertx.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.TrustManagerFactory;

/** Points Quarkus's one reactive pool, which Hibernate and the hot SQL share, at the launcher's database. */
@Singleton
final class Connections implements PgPoolCreator {
    private static final int CONNECT_TIMEOUT_MILLIS = 2_000;
    /**
     * Frees the connections of a database that has gone silent. It counts from the last answer, not from the question,
     * so the pool's idle timeout must stay well below it.
     */
    private static final int SILENCE_TIMEOUT_MILLIS = 25_000;

    @Override
    public Pool create(Input input) {
        PgConnectOptions options = options(Launcher.current().database());
        options.setReadIdleTimeout(SILENCE_TIMEOUT_MILLIS).setIdleTimeoutUnit(TimeUnit.MILLISECONDS);
        options.setMetricsName(input.pgConnectOptionsList().get(0).getMetricsName());
        return PgBuilder.pool()
                // The datastores have time limits. Vert.x leaves its own running after a failed connect, and it then
                // throws.
                .with(input.poolOptions().setConnectionTimeout(0))
                .connectingTo(options)
                .using(input.vertx())
                .build();
    }

    /** Options for a connection that may stay silent for long, as one that listens for notices does. */
    static PgConnectOptions options(DatabaseUrl url) {
        PgConnectOptions options = new PgConnectOptions()
                .setHost(url.host())
                .setPort(url.port())
                .setDatabase(url.database())
                .setUser(url.user())
                .setPassword(url.password())
                .setSslMode(url.sslMode())
                .setCachePreparedStatements(true)
                .setPreparedStatementCacheSqlFilter(sql -> true)
                .addProperty("application_name", "esclusa")
                .setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
                .setTcpKeepAlive(true)
                .setHostnameVerificationAlgorithm(url.sslMode() == SslMode.VERIFY_FULL ? "HTTPS" : "");
        // As in libpq, the modes below verify-ca encrypt without asking who the server is.
        return url.verifiesCertificate() ? options.setTrustOptions(trust(url)) : options.setTrustAll(true);
    }

    private static TrustOptions trust(DatabaseUrl url) {
        if (url.rootCertificate() != null) {
            return new PemTrustOptions().addCertPath(url.rootCertificate());
        }
        try {
            TrustManagerFactory authorities =
                    TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            authorities.init((KeyStore) null);
            return TrustOptions.wrap(authorities);
        } catch (GeneralSecurityException e) {
            throw new CannotStart("Java's trusted certificates cannot be read: " + e.getMessage());
        }
    }
}
