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

DROP FUNCTION IF EXISTS delete_messages, change_visibility;

-- Deletes messages of one queue; the arrays are sorted by payload. Each row is what one entry (from 1) took from one
-- part. A last row with no entry follows, unless the queue is no longer at that version.
CREATE FUNCTION delete_messages(p_queue bigint, p_version integer, p_payloads bigint[], p_counts integer[], p_masks bigint[])
RETURNS TABLE (entry integer, deleted bigint, consumer text, delivered_at bigint, now bigint)
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_pinned text := pin_plans();
    v_oldest bigint;
BEGIN
    now := now_ms();
    SELECT oldest_payload_id(retention_seconds, now) INTO v_oldest FROM queue WHERE id = p_queue AND version = p_version;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    FOR i IN 1..cardinality(p_payloads) LOOP
        CONTINUE WHEN p_payloads[i] < v_oldest;
        RETURN QUERY SELECT i, p.mask, p.consumer COLLATE "default", p.delivered_at, now
                     FROM take_out(p_queue, p_payloads[i], p_counts[i], p_masks[i], now) p;
        PERFORM drop_payload_if_empty(p_queue, p_payloads[i]);
    END LOOP;
    RETURN NEXT;
END $$;

-- Makes one message visible p_seconds from now. `visible_at` is that time; or 0 if the receipt is not valid, or null if
-- the queue is no longer at that version. A null p_seconds undoes a delivery that never reached its client.
CREATE FUNCTION change_visibility(p_queue bigint, p_version integer, p_payload bigint, p_count integer, p_mask bigint,
                                  p_seconds integer, OUT visible_at bigint, OUT consumer text, OUT delivered_at bigint)
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now    bigint := begin_write();
    v_oldest bigint;
    p        part;
BEGIN
    PERFORM pin_plans();
    SELECT oldest_payload_id(retention_seconds, v_now) INTO v_oldest FROM queue WHERE id = p_queue AND version = p_version;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    SELECT * INTO p FROM take_out(p_queue, p_payload, p_count, p_mask, v_now) WHERE p_payload >= v_oldest;
    IF NOT FOUND THEN
        visible_at := 0;
        RETURN;
    END IF;
    p.id := nextval('part_serial');
    p.visible_at := v_now + coalesce(p_seconds, 0) * 1000::bigint;
    p.extended := p.lane = 0 AND p_seconds IS NOT NULL;
    IF p_seconds IS NULL THEN
        p.lane := 2 * p.priority - 1;
        p.dequeue_count := p.dequeue_count - 1;
        p.first_dequeue_at := CASE WHEN p.dequeue_count > 0 THEN p.first_dequeue_at END;
        p.consumer := NULL;
    END IF;
    INSERT INTO part SELECT p.*;
    visible_at := p.visible_at;
    consumer := p.consumer;
    delivered_at := p.delivered_at;
END $$;
