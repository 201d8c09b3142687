DROP FUNCTION IF EXISTS receive;

-- Leases up to p_wants[i] messages to p_consumers[i], for each i in turn. It waits for no lock.
--
-- Each row with an `ask` and `data` is one leased part. One with an `ask` alone says that this consumer is being paced,
-- and can have more at `next_due`. The last row has no `ask`, and reports on the look as a whole. There are no rows at
-- all if the queue is no longer at that version.
--
-- p_floors[lane + 1] is a time before which that lane is known to be empty for good. Scans start there, so they do
-- not walk the index entries of deleted parts, which stay until a vacuum. p_horizon is an earlier result's `horizon`,
-- or null to read a new one.
CREATE FUNCTION receive(p_queue bigint, p_version integer, p_consumers text[], p_wants integer[], p_max_bytes integer,
                        p_floors bigint[], p_horizon bigint, p_look_ahead_ms integer, p_max_consumers integer)
RETURNS TABLE (payload_id bigint, mask bigint, priority integer, dequeue_count integer, first_dequeue_at bigint,
               dead_from text, data bytea, ask integer, counted_as text,
               now bigint, horizon bigint, floors bigint[],
               -- Less was leased than asked for, but there is visible work: locked by another receive, or over a bound.
               more boolean,
               -- When the next delay or delivery ends, if that is within p_look_ahead_ms.
               next_due bigint)
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
#variable_conflict use_variable
DECLARE
    v_pinned   text := pin_plans();
    q          queue;
    v_now      bigint;
    v_horizon  bigint;
    v_oldest   bigint;
    v_deadline bigint;
    v_lanes    integer[];
    v_lane     integer;
    v_head     bigint;
    v_left     bigint;
    v_more     boolean := false;
    -- What the current ask still gets; null once all are served.
    v_wanted   integer := 0;
    v_ration   record;
    v_bytes    integer := 0;
    waiting CURSOR FOR SELECT * FROM part t
        WHERE t.queue_id = p_queue AND t.lane = v_lane AND t.lane >= 0 AND t.visible_at BETWEEN v_head AND v_now
          AND t.payload_id >= v_oldest
        ORDER BY t.visible_at, t.payload_id FOR UPDATE SKIP LOCKED;
BEGIN
    SELECT * INTO q FROM queue t WHERE t.id = p_queue AND t.version = p_version;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    v_now := begin_write();
    v_horizon := coalesce(p_horizon, write_horizon());
    v_oldest := oldest_payload_id(q.retention_seconds, v_now);
    v_lanes := waiting_lanes(q.priorities);
    ask := 0;

    FOREACH v_lane IN ARRAY 0 || v_lanes LOOP
        v_head := lane_head(p_queue, v_lane, p_floors[v_lane + 1], v_now, v_oldest);
        IF v_head IS NOT NULL AND v_lane = 0 THEN
            PERFORM lapse(q, v_head, v_now);
        ELSIF v_head IS NOT NULL AND v_bytes < p_max_bytes THEN
            FOR p IN waiting LOOP
                payload_id := p.payload_id;
                priority := p.priority;
                dequeue_count := p.dequeue_count + 1;
                first_dequeue_at := coalesce(p.first_dequeue_at, v_now);
                v_left := p.mask;
                WHILE v_left <> 0 AND v_wanted IS NOT NULL LOOP
                    IF v_wanted = 0 THEN
                        -- Asked only now that there is something to hand over, so that idle polls cost nothing.
                        ask := ask + 1;
                        v_ration := ration(q, p_consumers[ask], p_wants[ask], p_max_consumers, v_now);
                        counted_as := v_ration.counted_as;
                        v_wanted := v_ration.allowed;
                        IF v_wanted < p_wants[ask] THEN
                            data := NULL;
                            next_due := v_now + v_ration.next_in_ms;
                            RETURN NEXT;
                            next_due := NULL;
                        END IF;
                        v_wanted := CASE WHEN v_wanted > 0 OR ask < cardinality(p_wants) THEN v_wanted END;
                        CONTINUE;
                    END IF;
                    mask := first_messages(v_left, v_wanted);
                    v_left := v_left # mask;
                    IF v_left = 0 THEN
                        UPDATE part SET mask = mask, visible_at = v_deadline, first_dequeue_at = first_dequeue_at,
                                        dequeue_count = dequeue_count, lane = 0, consumer = counted_as, delivered_at = v_now
                        WHERE CURRENT OF waiting;
                    ELSE
                        INSERT INTO part (queue_id, payload_id, mask, visible_at, first_dequeue_at, dequeue_count, lane,
                                          priority, consumer, delivered_at)
                        VALUES (p_queue, payload_id, mask, v_deadline, first_dequeue_at, dequeue_count, 0,
                                priority, counted_as, v_now);
                    END IF;
                    SELECT slice(t.data, t.starts, mask), t.dead_from INTO STRICT data, dead_from
                    FROM payload t WHERE t.queue_id = p_queue AND t.id = payload_id;
                    RETURN NEXT;
                    v_bytes := v_bytes + length(data);
                    v_wanted := v_wanted - message_count(mask);
                    IF v_ration.next_in_ms IS NOT NULL THEN
                        PERFORM spend_ration(p_queue, counted_as, message_count(mask));
                    END IF;
                    v_wanted := CASE WHEN v_wanted > 0 OR ask < cardinality(p_wants) THEN v_wanted END;
                END LOOP;
                IF v_left NOT IN (0, p.mask) THEN
                    UPDATE part SET mask = v_left WHERE CURRENT OF waiting;
                END IF;
                EXIT WHEN v_wanted IS NULL OR v_bytes >= p_max_bytes;
            END LOOP;
        END IF;
        IF v_head IS NOT NULL AND v_wanted IS NOT NULL THEN
            v_head := lane_head(p_queue, v_lane, v_head, v_now, v_oldest);
            v_more := v_more OR v_head IS NOT NULL;
        END IF;
        p_floors[v_lane + 1] := greatest(p_floors[v_lane + 1], least(v_head, v_horizon));
        EXIT WHEN v_wanted IS NULL;
        IF v_lane = 0 THEN
            -- A lapse that someone else ended just now has left this lane, and waits in another under a later time.
            v_now := now_ms();
            v_deadline := v_now + q.visibility_seconds * 1000::bigint;
        END IF;
    END LOOP;

    IF v_wanted IS NOT NULL AND p_look_ahead_ms > 0 THEN
        FOREACH v_lane IN ARRAY 0 || v_lanes LOOP
            next_due := least(next_due, lane_head(p_queue, v_lane, v_now + 1, v_now + p_look_ahead_ms, v_oldest));
        END LOOP;
    END IF;
    ask := NULL;
    data := NULL;
    now := v_now;
    horizon := v_horizon;
    floors := p_floors;
    more := v_more AND v_wanted IS NOT NULL;
    RETURN NEXT;
END $$;
