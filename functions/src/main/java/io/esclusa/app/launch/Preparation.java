package io.esclusa.app.launch;

import io.esclusa.Engine;
import io.esclusa.account.NewKey;
import io.esclusa.app.error.CannotStart;
import io.esclusa.db.Backend;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.install.ClearUrls;
import io.esclusa.install.Installation;
import io.esclusa.install.Setup;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Makes the database ready to serve from: the master key checked, the schema current, the first credentials made. */
@Singleton
final class Preparation {
    private static final Logger LOG = Logger.getLogger(Preparation.class);

    private final Launch launch;
    private final Engine engine;
    private final Backend backend;

    Preparation(Launch launch, Engine engine, Backend backend) {
        this.launch = launch;
        this.engine = engine;
        this.backend = backend;
    }

    Access prepare() {
        Environment environment = launch.environment();
        Installation installation = setUp(migrate(read()));
        if (installation.hasClearUrls()) {
            await(onLoop(() -> ClearUrls.seal(backend.pool(), launch.masterKey())));
        }
        Map<String, String> generated = new LinkedHashMap<>();

        String token = environment
                .operatorToken()
                .orElseGet(() -> installation.generatedToken(launch.masterKey()).orElseThrow());
        if (environment.operatorToken().isEmpty()) {
            generated.put(Environment.ADMIN_TOKEN, token);
        }

        Optional<NewKey> key = environment.accessKey().isPresent()
                ? environment.accessKey().filter(this::works)
                : installation.generatedKeyId().flatMap(this::stored);
        if (environment.accessKey().isEmpty() && key.isPresent()) {
            generated.put(Environment.KEY_ID, key.get().accessKeyId());
            generated.put(Environment.KEY_SECRET, key.get().accessKeySecret());
        }
        Optional<Path> file = generated.isEmpty() ? Optional.empty() : save(generated);
        return new Access(token, key.isPresent() && (environment.accessKey().isPresent() || file.isPresent()), file);
    }

    /** Every reading checks the master key, so an instance with the wrong one changes nothing. */
    private Optional<Installation> read() {
        Optional<Installation> found = await(onLoop(() -> Installation.read(backend.pool())));
        if (found.filter(installation -> !installation.accepts(launch.masterKey()))
                .isPresent()) {
            throw new CannotStart("the master key is not the one that the database at " + launch.database()
                    + " was set up with. Check " + Environment.MASTER_KEY + ".");
        }
        return found;
    }

    private Installation migrate(Optional<Installation> found) {
        String digest = BuildInfo.read().schemaDigest();
        return found.filter(installation -> installation.schemaDigest().equals(digest))
                .orElseGet(() -> {
                    Migrator.migrate(launch.database(), digest);
                    return read().orElseThrow();
                });
    }

    private Installation setUp(Installation installation) {
        Optional<NewKey> givenKey = launch.environment().accessKey();
        if (!installation.needsSetup(givenKey)) {
            return installation;
        }
        Setup setup = new Setup(launch.masterKey(), engine.operator().keys());
        // Not through a datastore: its time limits are for requests, and this is the first use of Hibernate.
        Context context = backend.sessionContexts().get();
        await(Future.<Void>future(done -> context.runOnContext(start -> Uni.createFrom()
                .deferred(() -> backend.sessions().withStatelessTransaction(session -> setup.run(session, givenKey)))
                .subscribe()
                .with(done::complete, done::fail))));
        return read().orElseThrow();
    }

    private boolean works(NewKey given) {
        Optional<NewKey> stored = stored(given.accessKeyId());
        boolean same = stored.equals(Optional.of(given));
        if (!same) {
            LOG.warnf(
                    "The key in %s %s. To add a key, give it a new id.",
                    Environment.KEY_ID, stored.isEmpty() ? "has been deleted" : "was stored with another secret");
        }
        return same;
    }

    private Optional<NewKey> stored(String keyId) {
        return await(engine.credentials()
                .find(keyId)
                .map(credential -> Optional.of(new NewKey(keyId, credential.secret())))
                .recover(failure ->
                        failure instanceof ApiException refusal && refusal.code() == ErrorCode.INVALID_ACCESS_KEY_ID
                                ? Future.succeededFuture(Optional.empty())
                                : Future.failedFuture(failure)));
    }

    /** Generated values need no quoting. They are in the database too, so a failure here loses nothing. */
    private Optional<Path> save(Map<String, String> variables) {
        String script = variables.entrySet().stream()
                .map(variable -> "export " + variable.getKey() + "=" + variable.getValue() + "\n")
                .collect(Collectors.joining());
        try {
            return Optional.of(launch.environment().dataDirectory().write(launch.credentialsFile(), script));
        } catch (IOException e) {
            LOG.warnf(
                    "The generated %s cannot be saved: %s. Set ESCLUSA_DATA_DIR, or give them.", variables.keySet(), e);
            return Optional.empty();
        }
    }

    /** A connection stays with the thread that opened it, and the first should be where the hot path runs. */
    private <T> Future<T> onLoop(Supplier<Future<T>> work) {
        return engine.loop().submit(work);
    }

    private <T> T await(Future<T> work) {
        try {
            return work.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new CannotStart("the database at " + launch.database() + " cannot be used: " + cause.getMessage());
        }
    }
}
