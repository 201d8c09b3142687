-- Takes messages out of the parts that hold them under a valid receipt: at that dequeue count, and not yet visible.
-- Returns each such part as it was, with `mask` narrowed to the messages taken.
--
-- Everyone who removes messages locks the payload first, and payloads in key order. The parts are read in a later
-- statement, which sees what the lock's previous holder did.
CREATE OR REPLACE FUNCTION take_out(p_queue bigint, p_payload bigint, p_count integer, p_mask bigint, p_now bigint)
RETURNS SETOF part LANGUAGE plpgsql AS $$
DECLARE
    p part;
BEGIN
    PERFORM FROM payload WHERE queue_id = p_queue AND id = p_payload FOR NO KEY UPDATE;
    FOR p IN SELECT * FROM part
             WHERE queue_id = p_queue AND payload_id = p_payload AND dequeue_count = p_count AND mask & p_mask <> 0
               AND visible_at > p_now AND (lane = 0 OR dequeue_count = 0)
    LOOP
        -- If a receive got to the part meanwhile, its time was up, and the receipt with it.
        IF p.mask & ~p_mask = 0 THEN
            DELETE FROM part
            WHERE queue_id = p_queue AND payload_id = p_payload AND id = p.id
              AND (mask, lane, dequeue_count) = (p.mask, p.lane, p.dequeue_count);
        ELSE
            UPDATE part SET mask = mask & ~p_mask
            WHERE queue_id = p_queue AND payload_id = p_payload AND id = p.id
              AND (mask, lane, dequeue_count) = (p.mask, p.lane, p.dequeue_count);
        END IF;
        CONTINUE WHEN NOT FOUND;
        p.mask := p.mask & p_mask;
        RETURN NEXT p;
    END LOOP;
END $$;

-- Deletes messages of one queue; the arrays are sorted by payload. Returns the mask that was deleted for each entry,
-- or null if the queue is no longer at that version.
CREATE OR REPLACE FUNCTION delete_messages(p_queue bigint, p_version integer, p_payloads bigint[], p_counts integer[],
                                           p_masks bigint[])
RETURNS bigint[] LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now     bigint := now_ms();
    v_oldest  bigint;
    v_deleted bigint[] := array_fill(0::bigint, ARRAY[cardinality(p_payloads)]);
    p         part;
BEGIN
    PERFORM pin_plans();
    SELECT oldest_payload_id(retention_seconds, v_now) INTO v_oldest FROM queue WHERE id = p_queue AND version = p_version;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    FOR i IN 1..cardinality(p_payloads) LOOP
        CONTINUE WHEN p_payloads[i] < v_oldest;
        FOR p IN SELECT * FROM take_out(p_queue, p_payloads[i], p_counts[i], p_masks[i], v_now) LOOP
            v_deleted[i] := v_deleted[i] | p.mask;
        END LOOP;
        PERFORM drop_payload_if_empty(p_queue, p_payloads[i]);
    END LOOP;
    RETURN v_deleted;
END $$;

-- Makes one message visible p_seconds from now, and returns that time; or 0 if the receipt is not valid, or null if
-- the queue is no longer at that version. A null p_seconds undoes a delivery that never reached its client.
CREATE OR REPLACE FUNCTION change_visibility(p_queue bigint, p_version integer, p_payload bigint, p_count integer,
                                             p_mask bigint, p_seconds integer)
RETURNS bigint LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now    bigint := begin_write();
    v_oldest bigint;
    p        part;
BEGIN
    PERFORM pin_plans();
    SELECT oldest_payload_id(retention_seconds, v_now) INTO v_oldest FROM queue WHERE id = p_queue AND version = p_version;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    SELECT * INTO p FROM take_out(p_queue, p_payload, p_count, p_mask, v_now) WHERE p_payload >= v_oldest;
    IF NOT FOUND THEN
        RETURN 0;
    END IF;
    p.id := nextval('part_serial');
    p.visible_at := v_now + coalesce(p_seconds, 0) * 1000::bigint;
    IF p_seconds IS NULL THEN
        p.lane := 2 * p.priority - 1;
        p.dequeue_count := p.dequeue_count - 1;
        p.first_dequeue_at := CASE WHEN p.dequeue_count > 0 THEN p.first_dequeue_at END;
        p.consumer := NULL;
    END IF;
    INSERT INTO part SELECT p.*;
    RETURN p.visible_at;
END $$;
