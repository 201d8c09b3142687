-- Removes a chunk of a queue's payloads below an id, with their parts. Returns how many messages that was, or null
-- if there was no such payload.
CREATE OR REPLACE FUNCTION remove_payloads(p_queue bigint, p_below bigint) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    v_ids     bigint[];
    v_removed bigint;
    v_total   bigint := 0;
BEGIN
    v_ids := ARRAY(SELECT id FROM payload WHERE queue_id = p_queue AND id < p_below ORDER BY id LIMIT 500 FOR UPDATE);
    IF cardinality(v_ids) = 0 THEN
        RETURN NULL;
    END IF;
    -- Again until none is left: a receive that was still at work may have split a part.
    LOOP
        WITH gone AS (DELETE FROM part WHERE queue_id = p_queue AND payload_id = ANY (v_ids) RETURNING mask)
        SELECT sum(message_count(mask)) INTO v_removed FROM gone;
        EXIT WHEN v_removed IS NULL;
        v_total := v_total + v_removed;
    END LOOP;
    DELETE FROM payload WHERE queue_id = p_queue AND id = ANY (v_ids);
    RETURN v_total;
END $$;

-- The queues that were deleted, or hold expired messages or lapsed deliveries.
CREATE OR REPLACE FUNCTION queues_to_sweep() RETURNS SETOF bigint LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now bigint := now_ms();
BEGIN
    PERFORM pin_plans();
    RETURN QUERY SELECT id FROM (
        SELECT q.id FROM queue q, oldest_payload_id(q.retention_seconds, v_now) oldest
        WHERE (SELECT id FROM payload WHERE queue_id = q.id AND id < oldest ORDER BY id LIMIT 1) IS NOT NULL
           OR lane_head(q.id, 0, 0, v_now, oldest) IS NOT NULL
        UNION ALL SELECT queue_id FROM dropped_queue) due
    -- A pass may run out of time, and must not always do so at the same queue.
    ORDER BY random() LIMIT 1000;
END $$;

-- One bounded step of cleaning a queue. `more` asks for another.
CREATE OR REPLACE FUNCTION sweep_queue(p_queue bigint, OUT lapsed bigint, OUT removed bigint, OUT more boolean)
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    q     queue;
    v_now bigint := begin_write();
BEGIN
    PERFORM pin_plans();
    SELECT * INTO q FROM queue WHERE id = p_queue;
    IF FOUND THEN
        removed := remove_payloads(p_queue, oldest_payload_id(q.retention_seconds, v_now));
        lapsed := lapse(q, 0, v_now);
    ELSE
        removed := remove_payloads(p_queue, 9223372036854775807);
        lapsed := 0;
        -- Kept for a minute, for a send that saw the queue just before it was deleted.
        DELETE FROM dropped_queue WHERE queue_id = p_queue AND removed IS NULL AND dropped_at < v_now - 60000;
    END IF;
    more := removed IS NOT NULL OR lapsed > 0;
    removed := coalesce(removed, 0);
END $$;
