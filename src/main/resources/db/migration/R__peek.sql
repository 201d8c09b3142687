DROP FUNCTION IF EXISTS peek;

-- The messages that a receive would lease next, in the columns of receive(). If there are none, one row of nulls
-- tells the empty queue from one that is no longer at that version.
CREATE FUNCTION peek(p_queue bigint, p_version integer, p_wanted integer, p_floors bigint[])
RETURNS TABLE (payload_id bigint, mask bigint, priority integer, dequeue_count integer, first_dequeue_at bigint,
               dead_from text, data bytea)
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
#variable_conflict use_variable
DECLARE
    q        queue;
    v_now    bigint;
    v_oldest bigint;
    v_lane   integer;
    v_wanted integer := p_wanted;
BEGIN
    PERFORM pin_plans();
    SELECT * INTO q FROM queue t WHERE t.id = p_queue AND t.version = p_version;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    v_now := begin_write();
    v_oldest := oldest_payload_id(q.retention_seconds, v_now);
    PERFORM lapse(q, p_floors[1], v_now);
    FOREACH v_lane IN ARRAY waiting_lanes(q.priorities) LOOP
        FOR payload_id, mask, priority, dequeue_count, first_dequeue_at IN
            SELECT t.payload_id, t.mask, t.priority, t.dequeue_count, t.first_dequeue_at FROM part t
            WHERE t.queue_id = p_queue AND t.lane = v_lane AND t.lane >= 0 AND t.payload_id >= v_oldest
              AND t.visible_at BETWEEN greatest(p_floors[v_lane + 1], v_oldest >> 20) AND v_now
            ORDER BY t.visible_at, t.payload_id LIMIT v_wanted
        LOOP
            mask := first_messages(mask, v_wanted);
            SELECT slice(t.data, t.starts, mask), t.dead_from INTO data, dead_from
            FROM payload t WHERE t.queue_id = p_queue AND t.id = payload_id;
            -- Nothing is locked, so the messages may have been received and deleted since.
            CONTINUE WHEN NOT FOUND;
            RETURN NEXT;
            v_wanted := v_wanted - message_count(mask);
            IF v_wanted = 0 THEN
                RETURN;
            END IF;
        END LOOP;
    END LOOP;
    IF v_wanted = p_wanted THEN
        data := NULL;
        RETURN NEXT;
    END IF;
END $$;
