-- A queue's tables go from empty to huge and back faster than statistics follow. This fixes every plan of the calling
-- transaction as an index scan in index order, made once per connection.
-- The hottest callers assign its result, since an assignment does not start the executor as PERFORM does.
DROP FUNCTION IF EXISTS pin_plans;
CREATE FUNCTION pin_plans() RETURNS text LANGUAGE sql VOLATILE AS $$
    SELECT set_config('enable_seqscan', 'off', true) || set_config('enable_bitmapscan', 'off', true)
        || set_config('enable_sort', 'off', true) || set_config('jit', 'off', true)
        || set_config('plan_cache_mode', 'force_generic_plan', true)
$$;

-- The time, for a transaction that will put parts into lanes. A shared advisory lock, whose key is the tag 0x4553
-- above the time, announces it to write_horizon() until it ends.
CREATE OR REPLACE FUNCTION begin_write() RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(x'4553'::bigint << 48 | now_ms());
    RETURN now_ms();
END $$;

-- A time before which no part can appear in any lane any more. Unlike a snapshot's horizon, it is not held back by
-- backups or other people's transactions.
CREATE OR REPLACE FUNCTION write_horizon() RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    -- Read first: a writer that the locks do not show yet will read a later time.
    v_now bigint := now_ms();
BEGIN
    RETURN (SELECT least(v_now, min((classid::bigint & 65535) << 32 | objid::bigint))
            FROM pg_locks
            WHERE locktype = 'advisory' AND objsubid = 1 AND classid::bigint >> 16 = x'4553'::bigint
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database()));
END $$;

-- The same, read once in a transaction: listing every lock costs more than a receive.
CREATE OR REPLACE FUNCTION transaction_horizon() RETURNS bigint LANGUAGE sql VOLATILE AS $$
    SELECT coalesce(nullif(current_setting('esclusa.horizon', true), ''),
                    set_config('esclusa.horizon', write_horizon()::text, true))::bigint
$$;

-- Payloads below this id are past the queue's retention. Every read checks that itself.
CREATE OR REPLACE FUNCTION oldest_payload_id(p_retention_seconds integer, p_now bigint) RETURNS bigint
LANGUAGE sql IMMUTABLE AS $$ SELECT (p_now - p_retention_seconds * 1000::bigint + 1) << 20 $$;

CREATE OR REPLACE FUNCTION new_payload_id(p_sent_at bigint) RETURNS bigint
LANGUAGE sql VOLATILE AS $$ SELECT p_sent_at << 20 | (nextval('payload_serial') & 1048575) $$;

-- The lanes that wait to be received, in the order they are served.
CREATE OR REPLACE FUNCTION waiting_lanes(p_priorities integer) RETURNS integer[] LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    v_lanes integer[] := '{}';
BEGIN
    FOR v_priority IN 1..16 LOOP
        IF p_priorities & (1 << v_priority) <> 0 THEN
            v_lanes := v_lanes || ARRAY[2 * v_priority - 1, 2 * v_priority];
        END IF;
    END LOOP;
    RETURN v_lanes;
END $$;

-- When the first part of a lane within the given times is visible, or null. It takes no lock.
CREATE OR REPLACE FUNCTION lane_head(p_queue bigint, p_lane integer, p_from bigint, p_to bigint, p_oldest bigint)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    v_head bigint;
BEGIN
    -- Nothing is visible before it was sent, so the scan can start after everything that has expired.
    SELECT visible_at INTO v_head FROM part
    WHERE queue_id = p_queue AND lane = p_lane AND lane >= 0
      AND visible_at BETWEEN greatest(p_from, p_oldest >> 20) AND p_to AND payload_id >= p_oldest
    ORDER BY visible_at LIMIT 1;
    RETURN v_head;
END $$;
