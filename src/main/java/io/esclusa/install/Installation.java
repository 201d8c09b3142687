package io.esclusa.install;

import io.esclusa.account.MasterKey;
import io.esclusa.account.NewKey;
import io.esclusa.db.Statement;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all instances on a database share. A start that has nothing to set up only reads this, with one statement. */
public final class Installation {
    static final String TOKEN_LABEL = "operator token";
    private static final Statement READ = Statement.named("read-installation");
    private static final String UNDEFINED_TABLE = "42P01";

    private final String schemaDigest;
    private final @Nullable Buffer sealedToken;
    private final @Nullable String generatedKeyId;
    private final List<String> givenKeyIds;
    private final boolean hasClearUrls;

    private Installation(Row row) {
        schemaDigest = row.getString("schema_digest");
        sealedToken = row.getBuffer("sealed_token");
        generatedKeyId = row.getString("generated_key_id");
        givenKeyIds = List.of(row.getArrayOfStrings("given_key_ids"));
        hasClearUrls = row.getColumnIndex("has_clear_urls") < 0 || row.getBoolean("has_clear_urls");
    }

    /** Empty before the first migration. It bypasses the datastores, which would hide why a database is unavailable. */
    public static Future<Optional<Installation>> read(Pool pool) {
        return pool.query(READ.sql())
                .execute()
                .map(rows -> Optional.of(new Installation(rows.iterator().next())))
                .recover(failure -> failure instanceof PgException error
                                && error.getSqlState().equals(UNDEFINED_TABLE)
                        ? Future.succeededFuture(Optional.empty())
                        : Future.failedFuture(failure));
    }

    public String schemaDigest() {
        return schemaDigest;
    }

    /** Whether {@link Setup} has work to do. */
    public boolean needsSetup(Optional<NewKey> givenKey) {
        return sealedToken == null
                || givenKey.filter(key -> !givenKeyIds.contains(key.accessKeyId()))
                        .isPresent();
    }

    /** Whether {@link ClearUrls} has work to do. */
    public boolean hasClearUrls() {
        return hasClearUrls;
    }

    /** Any key will do until the first start has sealed something. */
    public boolean accepts(MasterKey masterKey) {
        return sealedToken == null || generatedToken(masterKey).isPresent();
    }

    public Optional<String> generatedToken(MasterKey masterKey) {
        return Optional.ofNullable(sealedToken).flatMap(token -> masterKey.open(TOKEN_LABEL, token.getBytes()));
    }

    public Optional<String> generatedKeyId() {
        return Optional.ofNullable(generatedKeyId);
    }
}
