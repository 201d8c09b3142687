-- An account without a row has the default quota.
CREATE TABLE quota (
    account_id           bigint PRIMARY KEY REFERENCES account ON DELETE CASCADE,
    tps                  integer NOT NULL,
    elastic_ceiling      double precision NOT NULL,
    self_service_max_tps integer NOT NULL,
    max_stored_bytes     bigint NOT NULL
);

-- Unlogged, so that a debit waits for no disk. After a crash of the database every bucket starts full.
CREATE UNLOGGED TABLE bucket (
    account_id  bigint PRIMARY KEY REFERENCES account ON DELETE CASCADE,
    -- Negative while the account is in debt.
    tokens      double precision NOT NULL,
    -- The limit in force at the last draw, in tokens per second. It is also the bucket's size.
    rate        double precision NOT NULL,
    drawn_at    bigint NOT NULL,
    -- Units admitted in the second of drawn_at, and in the second before it.
    used        bigint NOT NULL DEFAULT 0,
    used_before bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 20);
