-- Who receives from a queue, and what the guard against abnormal consumption makes of them. Times are epoch milliseconds.
CREATE TABLE consumer (
    queue_id          bigint NOT NULL REFERENCES queue ON DELETE CASCADE,
    -- The access key id, a slash, and the consumer id, as in part.consumer.
    label             text COLLATE "C" NOT NULL,
    -- Deliveries before this time count neither way.
    slate_at          bigint NOT NULL DEFAULT 0,
    kept_up_at        bigint NOT NULL DEFAULT 0,
    active_at         bigint NOT NULL,
    reviewed_at       bigint NOT NULL DEFAULT 0,
    -- Whether time alone can change the verdict, so that maintenance reviews it.
    watched           boolean NOT NULL DEFAULT true,
    silent            boolean NOT NULL DEFAULT true,
    -- The last delete, and the slowest in that clock hour and in the hour before.
    deleted_at        bigint NOT NULL DEFAULT 0,
    slowest_ms        bigint NOT NULL DEFAULT 0,
    slowest_before_ms bigint NOT NULL DEFAULT 0,
    -- The three measures of its undeleted deliveries, at the last review or when it was marked.
    undeleted         bigint NOT NULL DEFAULT 0,
    duration_ms       bigint NOT NULL DEFAULT 0,
    peak_rate         bigint NOT NULL DEFAULT 0,
    -- Set while it is marked: DURATION, COUNT or RATE. slate_at is then the time of marking.
    reason            text,
    -- While it is marked, a bucket of one second's messages.
    pace              double precision NOT NULL DEFAULT 0,
    tokens            double precision NOT NULL DEFAULT 0,
    tokens_at         bigint NOT NULL DEFAULT 0,
    exempt_until      bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (queue_id, label)
) WITH (fillfactor = 50);

-- What became of deliveries. Rows are only added and pruned, so that no receive waits to write one. Unlogged, since a
-- crash of the database wipes every consumer's slate anyway.
CREATE UNLOGGED TABLE consumer_event (
    queue_id    bigint NOT NULL,
    label       text COLLATE "C" NOT NULL,
    at          bigint NOT NULL,
    -- When the earliest of these deliveries was made. The others were made within the same second.
    received_at bigint NOT NULL,
    first_time  boolean NOT NULL DEFAULT false,
    delivered   integer NOT NULL DEFAULT 0,
    deleted     integer NOT NULL DEFAULT 0,
    changed     integer NOT NULL DEFAULT 0,
    lapsed      integer NOT NULL DEFAULT 0
) WITH (vacuum_truncate = off);
CREATE INDEX consumer_event_by_time ON consumer_event (queue_id, label, at);

-- ENFORCE, OBSERVE or OFF. The empty queue name stands for the account's queues that have no row; without any, ENFORCE.
CREATE TABLE guard_mode (
    account_id bigint NOT NULL REFERENCES account ON DELETE CASCADE,
    queue_name text COLLATE "C" NOT NULL,
    mode       text NOT NULL,
    PRIMARY KEY (account_id, queue_name)
);

-- The figures of ConsumptionSettings.
CREATE TYPE guard_limits AS (
    max_count bigint, max_duration_ms bigint, max_rate bigint, window_ms bigint, min_patience_ms bigint,
    pace bigint, max_consumers bigint
);
