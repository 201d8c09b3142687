package io.esclusa.push;

import io.esclusa.account.MasterKey;
import io.esclusa.db.Backend;
import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The deployment's one signing key. It is made on first need, and stored sealed. Any thread may call this. */
public final class SigningKeys {
    private static final String LABEL = "signing key";
    private static final int KEY_BITS = 2048;

    private final Loop loop;
    private final Backend backend;
    private final Datastore datastore;
    private final MasterKey masterKey;
    private @Nullable Future<SigningKey> key;

    public SigningKeys(Loop loop, Backend backend, Datastore datastore, MasterKey masterKey) {
        this.loop = loop;
        this.backend = backend;
        this.datastore = datastore;
        this.masterKey = masterKey;
    }

    public Future<SigningKey> get() {
        return loop.submit(() -> {
            if (key == null || key.failed()) {
                key = datastore
                        .run(Statement.named("read-signing-key"), Tuple.tuple())
                        .compose(rows -> rows.size() == 0
                                ? make()
                                : Future.succeededFuture(rows.iterator().next()))
                        .map(this::open);
            }
            return key;
        });
    }

    private Future<Row> make() {
        return backend.vertx()
                .executeBlocking(this::generate, false)
                .compose(made -> datastore.row(Statement.named("offer-signing-key"), made));
    }

    private Tuple generate() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(KEY_BITS);
        KeyPair pair = generator.generateKeyPair();
        String encoded = Base64.getEncoder().encodeToString(pair.getPrivate().getEncoded());
        return Tuple.of(Buffer.buffer(masterKey.seal(LABEL, encoded)), SelfSigned.certificate(pair));
    }

    private SigningKey open(Row row) {
        String encoded = masterKey
                .open(LABEL, row.getBuffer("sealed_private_key").getBytes())
                .orElseThrow(() -> new IllegalStateException("The signing key was sealed under another master key."));
        try {
            PKCS8EncodedKeySpec spec =
                    new PKCS8EncodedKeySpec(Base64.getDecoder().decode(encoded));
            return new SigningKey(KeyFactory.getInstance("RSA").generatePrivate(spec), row.getString("certificate"));
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
