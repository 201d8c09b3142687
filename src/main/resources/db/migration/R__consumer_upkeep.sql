-- Wipes the slates of a queue's unmarked consumers after we refused a delete there; or, given no account, those of
-- every queue after an outage.
CREATE OR REPLACE FUNCTION excuse_consumers(p_account bigint, p_queue_name text) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_first bigint := 0;
    v_last  bigint := 9223372036854775807;
    c       consumer;
BEGIN
    IF p_account IS NOT NULL THEN
        SELECT id, id INTO v_first, v_last FROM queue WHERE account_id = p_account AND name = p_queue_name;
    END IF;
    FOR c IN SELECT * FROM consumer WHERE queue_id BETWEEN v_first AND v_last AND reason IS NULL AND watched
             ORDER BY queue_id, label FOR NO KEY UPDATE
    LOOP
        PERFORM save_consumer(with_clean_slate(c, now_ms() + 1));
    END LOOP;
END $$;

-- The consumers whose verdict may have changed although no instance has had anything to report on them.
CREATE OR REPLACE FUNCTION consumers_due_for_review() RETURNS TABLE (queue_id bigint, label text)
LANGUAGE sql SET search_path FROM CURRENT AS $$
    SELECT queue_id, label FROM consumer WHERE watched AND reviewed_at <= (SELECT now_ms()) - 2500
    ORDER BY reviewed_at LIMIT 500
$$;

-- Frees the ids of consumers that have been gone for two hours, or for a day if they were marked.
CREATE OR REPLACE FUNCTION forget_idle_consumers() RETURNS void LANGUAGE sql SET search_path FROM CURRENT AS $$
    DELETE FROM consumer WHERE (queue_id, label) IN (
        SELECT queue_id, label FROM consumer, now_ms() now
        WHERE NOT watched AND exempt_until < now AND active_at < now - CASE WHEN reason IS NULL THEN 2 ELSE 24 END * 3600000
        LIMIT 10000 FOR UPDATE OF consumer SKIP LOCKED);
    DELETE FROM consumer_event e WHERE at < (SELECT now_ms()) - 60000
       AND NOT EXISTS (SELECT FROM consumer c WHERE c.queue_id = e.queue_id AND c.label = e.label);
$$;

-- Lifts a mark, and keeps the guard off the consumer for a time. Returns whether there is such a consumer.
CREATE OR REPLACE FUNCTION release_consumer(p_account bigint, p_queue_name text, p_label text, p_exempt_seconds integer)
RETURNS boolean LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    c consumer;
BEGIN
    SELECT * INTO c FROM consumer
    WHERE queue_id = (SELECT id FROM queue WHERE account_id = p_account AND name = p_queue_name) AND label = p_label
    FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    PERFORM record_change(p_account, 'consumer', p_queue_name || ' ' || p_label, coalesce('marked by ' || c.reason, 'not marked'),
                          format('released, exempt for %s s', p_exempt_seconds), 'OPERATOR');
    c := with_clean_slate(c, now_ms() + 1);
    c.exempt_until := now_ms() + p_exempt_seconds * 1000::bigint;
    PERFORM save_consumer(c);
    RETURN true;
END $$;

-- Sets a mode, or removes it if p_mode is null. Returns the mode that is then in force.
CREATE OR REPLACE FUNCTION set_guard_mode(p_account bigint, p_queue_name text, p_mode text) RETURNS text
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_before text := guard_mode_of(p_account, p_queue_name);
    v_after  text;
BEGIN
    IF p_mode IS NULL THEN
        DELETE FROM guard_mode WHERE account_id = p_account AND queue_name = p_queue_name;
    ELSE
        INSERT INTO guard_mode VALUES (p_account, p_queue_name, p_mode)
        ON CONFLICT (account_id, queue_name) DO UPDATE SET mode = p_mode;
    END IF;
    v_after := guard_mode_of(p_account, p_queue_name);
    PERFORM record_change(p_account, 'guard-mode', coalesce(nullif(p_queue_name, ''), 'all queues'), v_before, v_after, 'OPERATOR');
    RETURN v_after;
END $$;

-- An account's consumers: the marked ones first, then those with the most undeleted deliveries.
CREATE OR REPLACE FUNCTION list_consumers(p_account bigint)
RETURNS TABLE (queue text, label text, mode text, reason text, marked_at bigint, pace double precision, undeleted bigint,
               duration_ms bigint, peak_rate bigint, exempt_until bigint, active_at bigint)
LANGUAGE sql SET search_path FROM CURRENT AS $$
    SELECT q.name, c.label, guard_mode_of(q.account_id, q.name), c.reason,
           CASE WHEN c.reason IS NOT NULL THEN c.slate_at END, CASE WHEN c.reason IS NOT NULL THEN c.pace END,
           c.undeleted, c.duration_ms, c.peak_rate, CASE WHEN c.exempt_until > now_ms() THEN c.exempt_until END, c.active_at
    FROM queue q JOIN consumer c ON c.queue_id = q.id WHERE q.account_id = p_account
    ORDER BY c.reason IS NULL, c.undeleted DESC, q.name, c.label LIMIT 1000
$$;
