-- One row, which holds all that an instance must know before it serves.
CREATE TABLE installation (
    id               integer PRIMARY KEY CHECK (id = 1),
    -- Of the migrations that last ran to their end. A program that finds its own digest skips Flyway.
    schema_digest    text NOT NULL DEFAULT '',
    -- The generated operator's token, null before the first start. That it opens is the proof of the master key.
    sealed_token     bytea,
    -- The key that the first start generated for the account default, unless one was given.
    generated_key_id text,
    -- Keys given by the environment. Each is added once, so that a restart does not undo its revocation.
    given_key_ids    text[] NOT NULL DEFAULT '{}'
);
INSERT INTO installation (id) VALUES (1);
