CREATE OR REPLACE FUNCTION guard_mode_of(p_account bigint, p_queue_name text) RETURNS text
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    RETURN coalesce((SELECT mode FROM guard_mode WHERE account_id = p_account AND queue_name = p_queue_name),
                    (SELECT mode FROM guard_mode WHERE account_id = p_account AND queue_name = ''),
                    'ENFORCE');
END $$;

-- Whether a new consumer gets a record. One that is just an access key always does: keys are bounded already.
CREATE OR REPLACE FUNCTION has_room_for_consumer(p_queue bigint, p_label text, p_max_consumers bigint) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    RETURN strpos(p_label, '/') = length(p_label)
        OR NOT EXISTS (SELECT FROM consumer WHERE queue_id = p_queue OFFSET p_max_consumers - 1);
END $$;

-- What a receive may hand to a consumer now. `counted_as` is the label for its deliveries: past the bound on consumer
-- ids, that of its key. `next_in_ms` is null unless it is being paced, and then says when it can have more than
-- `allowed`. A null label is the server's own push, which is no consumer. This waits for no lock.
CREATE OR REPLACE FUNCTION ration(q queue, p_label text, p_wanted integer, p_max_consumers integer, p_now bigint,
                                  OUT counted_as text, OUT allowed integer, OUT next_in_ms bigint)
LANGUAGE plpgsql AS $$
DECLARE
    v_reason text;
    v_pace   double precision;
    v_tokens double precision;
BEGIN
    counted_as := p_label;
    allowed := p_wanted;
    SELECT reason INTO v_reason FROM consumer WHERE queue_id = q.id AND label = p_label;
    IF NOT FOUND AND p_label IS NOT NULL AND NOT has_room_for_consumer(q.id, p_label, p_max_consumers) THEN
        counted_as := left(p_label, strpos(p_label, '/'));
        SELECT reason INTO v_reason FROM consumer WHERE queue_id = q.id AND label = counted_as;
    END IF;
    IF v_reason IS NULL THEN
        RETURN;
    END IF;
    IF guard_mode_of(q.account_id, q.name) <> 'ENFORCE' THEN
        RETURN;
    END IF;

    UPDATE consumer
    SET tokens = least(tokens + greatest(p_now - tokens_at, 0) * pace / 1000, greatest(pace, 1)),
        tokens_at = greatest(tokens_at, p_now)
    WHERE queue_id = q.id
      AND label = (SELECT label FROM consumer WHERE queue_id = q.id AND label = counted_as FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING tokens, pace INTO v_tokens, v_pace;
    -- The tiny margin keeps rounding from making a token that is due look a hair short.
    allowed := coalesce(least(floor(v_tokens + 1e-9), p_wanted * FOUND::integer), 0);
    next_in_ms := coalesce(ceil((allowed + 1 - v_tokens) * 1000 / v_pace), 0);
END $$;

-- Debits a paced consumer, whose row ration() has locked.
CREATE OR REPLACE FUNCTION spend_ration(p_queue bigint, p_label text, p_messages integer) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    UPDATE consumer SET tokens = tokens - p_messages WHERE queue_id = p_queue AND label = p_label;
END $$;
