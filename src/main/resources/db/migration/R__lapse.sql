-- Ends deliveries whose time is up, a bounded number per call: each goes back to wait, ahead of the backlog, or to the
-- dead-letter queue. While that queue does not exist they go back, so that nothing is lost. The caller got p_now from
-- begin_write().
CREATE OR REPLACE FUNCTION lapse(q queue, p_from bigint, p_now bigint) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    v_target queue;
    v_ended  part[] := '{}';
    p        part;
BEGIN
    SELECT * INTO v_target FROM queue WHERE account_id = q.account_id AND name = q.dead_letter_queue;
    FOR p IN SELECT * FROM part
             WHERE queue_id = q.id AND lane = 0 AND lane >= 0 AND visible_at BETWEEN p_from AND p_now
               AND payload_id >= oldest_payload_id(q.retention_seconds, p_now)
             ORDER BY visible_at LIMIT 256 FOR UPDATE SKIP LOCKED
    LOOP
        IF v_target.id IS NOT NULL AND p.dequeue_count >= q.max_receive_count THEN
            CONTINUE WHEN NOT move_part(p, v_target, q.name, p_now);
        ELSE
            UPDATE part SET lane = 2 * priority - 1, visible_at = p_now, consumer = NULL, extended = false
            WHERE queue_id = q.id AND payload_id = p.payload_id AND id = p.id;
        END IF;
        v_ended := v_ended || p;
    END LOOP;
    -- In this transaction, so that each lapse is held against its consumer exactly once.
    INSERT INTO consumer_event (queue_id, label, at, received_at, lapsed)
    SELECT q.id, consumer, p_now, min(delivered_at), sum(message_count(mask)) FROM unnest(v_ended)
    WHERE consumer IS NOT NULL GROUP BY consumer, delivered_at / 1000;
    RETURN (SELECT coalesce(sum(message_count(mask)), 0) FROM unnest(v_ended));
END $$;
