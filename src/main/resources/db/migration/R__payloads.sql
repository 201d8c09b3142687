CREATE OR REPLACE FUNCTION message_count(p_mask bigint) RETURNS integer
LANGUAGE sql IMMUTABLE AS $$ SELECT bit_count(p_mask::bit(64))::integer $$;

-- The lowest p_count set bits. A mask has holes where messages were deleted.
CREATE OR REPLACE FUNCTION first_messages(p_mask bigint, p_count integer) RETURNS bigint
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    v_rest bigint := p_mask;
BEGIN
    IF message_count(p_mask) <= p_count THEN
        RETURN p_mask;
    END IF;
    FOR i IN 1..p_count LOOP
        v_rest := v_rest & (v_rest - 1);
    END LOOP;
    RETURN p_mask # v_rest;
END $$;

-- The bytes from a mask's first message to the end of its last.
CREATE OR REPLACE FUNCTION slice(p_data bytea, p_starts integer[], p_mask bigint) RETURNS bytea
LANGUAGE sql IMMUTABLE AS $$
    SELECT substring(p_data FROM p_starts[message_count(p_mask # (p_mask - 1))] + 1
                            FOR p_starts[66 - position(B'1' IN p_mask::bit(64))]
                                - p_starts[message_count(p_mask # (p_mask - 1))])
$$;

-- Stores one bundle, and returns its payload's id. p_priorities is the queue's column as the caller read it.
CREATE OR REPLACE FUNCTION store_bundle(p_queue bigint, p_priorities integer, p_sent_at bigint, p_visible_at bigint,
                                        p_priority integer, p_starts integer[], p_data bytea, p_dead_from text)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    v_id bigint := new_payload_id(p_sent_at);
BEGIN
    IF p_priorities & (1 << p_priority) = 0 THEN
        UPDATE queue SET priorities = priorities | (1 << p_priority) WHERE id = p_queue;
    END IF;
    INSERT INTO payload (queue_id, id, starts, dead_from, data) VALUES (p_queue, v_id, p_starts, p_dead_from, p_data);
    INSERT INTO part (queue_id, payload_id, id, mask, visible_at, lane, priority)
    VALUES (p_queue, v_id, 0, ~(-1::bigint << (cardinality(p_starts) - 1)), p_visible_at, 2 * p_priority, p_priority);
    RETURN v_id;
END $$;

-- The caller holds the payload's lock. Without it, two who each remove one of the last parts would both keep it.
CREATE OR REPLACE FUNCTION drop_payload_if_empty(p_queue bigint, p_payload bigint) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM payload WHERE queue_id = p_queue AND id = p_payload
       AND NOT EXISTS (SELECT FROM part WHERE queue_id = p_queue AND payload_id = p_payload);
END $$;

DROP FUNCTION IF EXISTS move_part;

-- Moves a part, which the caller has locked, to another queue. Its messages keep their ids and priority, and their
-- send time unless p_sent_at gives another.
-- Returns false, and does nothing, if a delete is at work on the payload: waiting for it here could deadlock.
CREATE FUNCTION move_part(p part, p_target queue, p_dead_from text, p_now bigint, p_sent_at bigint DEFAULT NULL)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    v_source payload;
    v_starts integer[] := '{0}';
    v_data   bytea := '';
BEGIN
    SELECT * INTO v_source FROM payload WHERE queue_id = p.queue_id AND id = p.payload_id FOR NO KEY UPDATE SKIP LOCKED;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    FOR v_slot IN 0..62 LOOP
        CONTINUE WHEN p.mask >> v_slot & 1 = 0;
        v_data := v_data || slice(v_source.data, v_source.starts, 1::bigint << v_slot);
        v_starts := v_starts || length(v_data);
    END LOOP;
    -- Its id is an old one, so it may land among payloads whose size is known.
    PERFORM forget_span(p_target.id, store_bundle(p_target.id, p_target.priorities,
                                                  coalesce(p_sent_at, p.payload_id >> 20), p_now,
                                                  p.priority, v_starts, v_data, p_dead_from));
    DELETE FROM part WHERE queue_id = p.queue_id AND payload_id = p.payload_id AND id = p.id;
    PERFORM drop_payload_if_empty(p.queue_id, p.payload_id);
    RETURN true;
END $$;
