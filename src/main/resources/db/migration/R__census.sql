-- Counts the messages in about p_max_parts of a queue's parts, from payload p_from on. `next_from` says where to go
-- on, and is null once the end is reached.
CREATE OR REPLACE FUNCTION count_messages(p_queue bigint, p_from bigint, p_max_parts integer,
                                          OUT active bigint, OUT inactive bigint, OUT delayed bigint, OUT next_from bigint)
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now bigint := now_ms();
BEGIN
    PERFORM pin_plans();
    SELECT greatest(p_from, oldest_payload_id(retention_seconds, v_now)) INTO p_from FROM queue WHERE id = p_queue;
    SELECT payload_id + 1 INTO next_from FROM part WHERE queue_id = p_queue AND payload_id >= p_from
    ORDER BY payload_id OFFSET p_max_parts LIMIT 1;
    SELECT coalesce(sum(message_count(mask)) FILTER (WHERE visible_at <= v_now), 0),
           coalesce(sum(message_count(mask)) FILTER (WHERE visible_at > v_now AND lane = 0), 0),
           coalesce(sum(message_count(mask)) FILTER (WHERE visible_at > v_now AND lane > 0), 0)
    INTO active, inactive, delayed
    FROM part
    WHERE queue_id = p_queue AND payload_id >= p_from AND payload_id < coalesce(next_from, 9223372036854775807);
END $$;

-- The stored count, unless its renewal is more than a minute overdue.
CREATE OR REPLACE FUNCTION read_census(p_queue bigint) RETURNS TABLE (active bigint, inactive bigint, delayed bigint)
LANGUAGE sql SET search_path FROM CURRENT AS $$
    SELECT active, inactive, delayed FROM census WHERE queue_id = p_queue AND due_at > now_ms() - 60000
$$;

CREATE OR REPLACE FUNCTION store_census(p_queue bigint, p_active bigint, p_inactive bigint, p_delayed bigint,
                                        p_good_for_ms bigint)
RETURNS void LANGUAGE sql SET search_path FROM CURRENT AS $$
    INSERT INTO census SELECT id, p_active, p_inactive, p_delayed, now_ms() + p_good_for_ms FROM queue WHERE id = p_queue
    ON CONFLICT (queue_id) DO UPDATE
    SET active = excluded.active, inactive = excluded.inactive, delayed = excluded.delayed, due_at = excluded.due_at
$$;

-- The queues of more than p_max_parts parts whose stored count is missing or due.
CREATE OR REPLACE FUNCTION queues_due_for_census(p_max_parts integer) RETURNS SETOF bigint
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM pin_plans();
    RETURN QUERY SELECT q.id FROM queue q LEFT JOIN census c ON c.queue_id = q.id
    WHERE CASE WHEN c.due_at > now_ms() THEN false
               ELSE EXISTS (SELECT FROM part WHERE queue_id = q.id OFFSET p_max_parts) END
    ORDER BY c.due_at NULLS FIRST LIMIT 100;
END $$;
