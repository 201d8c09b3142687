-- The guard against abnormal consumption. docs/consumers.md states the rules that these functions apply.

-- Lifts any mark, and forgets the consumer's deliveries so far.
CREATE OR REPLACE FUNCTION with_clean_slate(c consumer, p_now bigint) RETURNS consumer LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    c.reason := NULL;
    c.slate_at := p_now;
    c.undeleted := 0;
    c.duration_ms := 0;
    c.peak_rate := 0;
    RETURN c;
END $$;

CREATE OR REPLACE FUNCTION save_consumer(c consumer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE consumer
    SET (slate_at, kept_up_at, active_at, reviewed_at, watched, silent, deleted_at, slowest_ms, slowest_before_ms,
         undeleted, duration_ms, peak_rate, reason, pace, tokens, tokens_at, exempt_until)
      = (c.slate_at, c.kept_up_at, c.active_at, c.reviewed_at, c.watched, c.silent, c.deleted_at, c.slowest_ms,
         c.slowest_before_ms, c.undeleted, c.duration_ms, c.peak_rate, c.reason, c.pace, c.tokens, c.tokens_at,
         c.exempt_until)
    WHERE queue_id = c.queue_id AND label = c.label;
END $$;

CREATE OR REPLACE FUNCTION with_delete(c consumer, p_took_ms bigint, p_now bigint) RETURNS consumer
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    v_hours_passed bigint := p_now / 3600000 - c.deleted_at / 3600000;
BEGIN
    IF v_hours_passed > 0 THEN
        c.slowest_before_ms := CASE WHEN v_hours_passed = 1 THEN c.slowest_ms ELSE 0 END;
        c.slowest_ms := 0;
    END IF;
    c.slowest_ms := greatest(c.slowest_ms, p_took_ms);
    c.deleted_at := p_now;
    RETURN c;
END $$;

-- Judges the last few seconds: is the consumer silent, and is it keeping up?
CREATE OR REPLACE FUNCTION with_recent_conduct(c consumer, l guard_limits, p_now bigint) RETURNS consumer
LANGUAGE plpgsql AS $$
DECLARE
    recent record;
BEGIN
    -- A marked consumer mostly gets its own lapses back, so there every delivery is judged, not only first ones.
    SELECT count(*) AS events, coalesce(sum(delivered), 0) AS delivered, coalesce(sum(deleted), 0) AS deleted,
           coalesce(sum(changed), 0) AS changed,
           coalesce(sum(delivered) FILTER (WHERE first_time OR c.reason IS NOT NULL), 0) AS judged,
           coalesce(sum(deleted) FILTER (WHERE first_time OR c.reason IS NOT NULL), 0) AS judged_deleted
    INTO recent FROM consumer_event
    WHERE queue_id = c.queue_id AND label = c.label AND at > p_now - l.window_ms AND received_at >= c.slate_at;

    c.watched := recent.events > 0;
    c.silent := 10 * (recent.deleted + recent.changed) <= recent.delivered;
    -- A mark stands for one whole window at least, or a single lucky delete would lift it.
    IF NOT c.silent AND recent.deleted > 0 AND 10 * recent.judged_deleted >= 9 * recent.judged
       AND (c.reason IS NULL OR c.slate_at <= p_now - l.window_ms) THEN
        c := CASE WHEN c.reason IS NULL THEN c ELSE with_clean_slate(c, p_now) END;
        c.kept_up_at := p_now;
    END IF;
    RETURN c;
END $$;

-- The three measures of undeleted deliveries, for the given unmarked consumers that have any lapsed or open ones. Open
-- ones are read from the queue itself, and only if p_any_silent, since only a silent consumer's can count.
CREATE OR REPLACE FUNCTION measure_undeleted(p_queue bigint, p_labels text[], p_any_silent boolean, l guard_limits,
                                             p_now bigint)
RETURNS TABLE (label text, undeleted bigint, duration_ms bigint, peak_rate bigint, has_open boolean)
LANGUAGE plpgsql AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY
    WITH delivery AS (
        SELECT label, received_at, lapsed AS messages, at AS lapsed_at, false AS extended FROM consumer_event
        WHERE queue_id = p_queue AND label = ANY (p_labels) AND lapsed > 0
        UNION ALL
        SELECT consumer, delivered_at, message_count(mask), NULL, extended FROM part
        WHERE p_any_silent AND queue_id = p_queue AND lane = 0 AND lane >= 0 AND visible_at > p_now - l.window_ms
          AND consumer = ANY (p_labels)
    ), cohort AS (
        SELECT label, lapsed_at, extended, sum(messages) AS messages, min(received_at) AS first_at, max(received_at) AS last_at
        FROM delivery GROUP BY label, received_at / 1000, lapsed_at, extended
    ), judged AS (
        SELECT cohort.*, c.*,
               first_at >= slate_at AND (lapsed_at IS NOT NULL OR (silent AND NOT extended)) AS can_count,
               -- With no delete in the last hour one overdue delivery makes them all count, so the first decides.
               lapsed_at IS NOT NULL OR CASE WHEN no_deletes THEN first_at ELSE last_at END < p_now - patience_ms AS overdue
        FROM cohort, LATERAL (
            SELECT slate_at, kept_up_at, silent, deleted_at < p_now - 3600000 AS no_deletes,
                   greatest(l.min_patience_ms,
                            CASE WHEN deleted_at >= p_now - 3600000 THEN 2 * greatest(slowest_ms, slowest_before_ms) END)
                       AS patience_ms
            FROM consumer WHERE queue_id = p_queue AND consumer.label = cohort.label OFFSET 0) c
    ), counted AS (
        SELECT label, first_at, last_at, messages, lapsed_at,
               can_count AND (overdue OR (no_deletes AND bool_or(can_count AND overdue) OVER (PARTITION BY label))) AS counts,
               coalesce(lapsed_at, p_now) > kept_up_at AND last_at > kept_up_at - l.window_ms AS since_kept_up
        FROM judged
    ), by_second AS (
        SELECT label, bool_or(lapsed_at IS NULL) AS has_open, sum(messages) FILTER (WHERE counts) AS rate,
               sum(messages) FILTER (WHERE counts AND since_kept_up) AS undeleted,
               min(first_at) FILTER (WHERE counts AND since_kept_up) AS first_at,
               max(last_at) FILTER (WHERE counts AND since_kept_up) AS last_at
        FROM counted GROUP BY label, first_at / 1000
    )
    SELECT label::text COLLATE "default", coalesce(sum(undeleted), 0)::bigint, coalesce(max(last_at) - min(first_at), 0),
           coalesce(max(rate), 0)::bigint, bool_or(has_open)
    FROM by_second GROUP BY by_second.label;
END $$;

-- Marks the consumer if one of its measures has passed its limit.
CREATE OR REPLACE FUNCTION with_verdict(c consumer, l guard_limits, p_now bigint) RETURNS consumer
LANGUAGE plpgsql AS $$
DECLARE
    v_former_rate double precision;
BEGIN
    c.reason := CASE WHEN c.peak_rate > l.max_rate THEN 'RATE'
                     WHEN c.undeleted >= l.max_count THEN 'COUNT'
                     WHEN c.duration_ms > l.max_duration_ms THEN 'DURATION' END;
    IF c.reason IS NOT NULL THEN
        -- Its rate of late; or, if it has paused, the rate of the deliveries that it is marked for.
        SELECT greatest(sum(delivered) * 1000.0 / l.window_ms, c.undeleted * 1000.0 / (c.duration_ms + 1000),
                        CASE c.reason WHEN 'RATE' THEN c.peak_rate END)
        INTO v_former_rate FROM consumer_event
        WHERE queue_id = c.queue_id AND label = c.label AND at > p_now - l.window_ms;
        c.pace := greatest(least(l.pace, v_former_rate / 10), 0.1);
        c.tokens := 0;
        c.tokens_at := p_now;
        c.slate_at := p_now;
    END IF;
    RETURN c;
END $$;

-- Adds an instance's tallies for one queue, and judges the consumers that they name, which come sorted by label.
-- Returns whether all of those are keeping up with nothing against them, so that the next tallies can take their time.
CREATE OR REPLACE FUNCTION review_consumers(p_queue bigint, p_limits bigint[], p_labels text[], p_received_at bigint[],
                                            p_first_time boolean[], p_delivered integer[], p_deleted integer[],
                                            p_changed integer[], p_slowest_ms bigint[])
RETURNS boolean LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    l            guard_limits := ROW(p_limits[1], p_limits[2], p_limits[3], p_limits[4], p_limits[5], p_limits[6], p_limits[7]);
    q            queue;
    c            consumer;
    m            record;
    v_now        bigint := now_ms();
    v_off        boolean;
    v_marked_by  text;
    v_to_measure text[] := '{}';
    v_any_silent boolean := false;
    v_calm       boolean := true;
BEGIN
    PERFORM pin_plans(), set_config('synchronous_commit', 'off', true);
    SELECT * INTO q FROM queue WHERE id = p_queue;
    IF NOT FOUND THEN
        RETURN true;
    END IF;
    v_off := guard_mode_of(q.account_id, q.name) = 'OFF';

    FOR i IN 1..cardinality(p_labels) LOOP
        IF p_labels[i] IS DISTINCT FROM p_labels[i - 1] THEN
            SELECT * INTO c FROM consumer WHERE queue_id = p_queue AND label = p_labels[i] FOR NO KEY UPDATE;
            IF NOT FOUND AND has_room_for_consumer(p_queue, p_labels[i], l.max_consumers) THEN
                INSERT INTO consumer (queue_id, label, active_at) VALUES (p_queue, p_labels[i], v_now)
                ON CONFLICT (queue_id, label) DO UPDATE SET active_at = v_now RETURNING * INTO c;
            END IF;
        END IF;
        CONTINUE WHEN c.label IS NULL;
        IF p_delivered[i] + p_deleted[i] + p_changed[i] > 0 THEN
            INSERT INTO consumer_event (queue_id, label, at, received_at, first_time, delivered, deleted, changed)
            VALUES (p_queue, c.label, v_now, p_received_at[i], p_first_time[i], p_delivered[i], p_deleted[i], p_changed[i]);
            c.active_at := v_now;
        END IF;
        IF p_deleted[i] > 0 THEN
            c := with_delete(c, p_slowest_ms[i], v_now);
        END IF;
        CONTINUE WHEN p_labels[i] = p_labels[i + 1];

        v_marked_by := c.reason;
        c := with_recent_conduct(c, l, v_now);
        IF v_off OR c.exempt_until > v_now THEN
            c := with_clean_slate(c, v_now);
        END IF;
        IF v_marked_by IS NOT NULL AND c.reason IS NULL THEN
            PERFORM record_change(q.account_id, 'consumer', q.name || ' ' || c.label, 'marked by ' || v_marked_by,
                                  CASE WHEN v_off THEN 'released: the guard is off' ELSE 'released: it is keeping up' END);
        END IF;
        DELETE FROM consumer_event WHERE queue_id = p_queue AND label = c.label AND at <= v_now - l.window_ms
           AND (lapsed = 0 OR at <= c.kept_up_at OR received_at < c.slate_at OR c.reason IS NOT NULL);
        IF c.reason IS NULL AND c.slate_at < v_now THEN
            c.undeleted := 0;
            c.duration_ms := 0;
            c.peak_rate := 0;
            IF c.silent OR EXISTS (SELECT FROM consumer_event WHERE queue_id = p_queue AND label = c.label AND lapsed > 0) THEN
                v_to_measure := v_to_measure || c.label::text;
                v_any_silent := v_any_silent OR c.silent;
            END IF;
        END IF;
        v_calm := v_calm AND (v_off OR c.kept_up_at = v_now);
        c.reviewed_at := v_now;
        PERFORM save_consumer(c);
    END LOOP;

    IF cardinality(v_to_measure) = 0 THEN
        RETURN v_calm;
    END IF;
    FOR m IN SELECT * FROM measure_undeleted(p_queue, v_to_measure, v_any_silent, l, v_now) LOOP
        SELECT * INTO c FROM consumer WHERE queue_id = p_queue AND label = m.label;
        c.undeleted := m.undeleted;
        c.duration_ms := m.duration_ms;
        c.peak_rate := m.peak_rate;
        c.watched := c.watched OR m.has_open;
        c := with_verdict(c, l, v_now);
        PERFORM save_consumer(c);
        IF c.reason IS NOT NULL THEN
            PERFORM record_change(q.account_id, 'consumer', q.name || ' ' || c.label, 'not marked',
                                  format('marked by %s: %s undeleted deliveries over %s s, up to %s a second',
                                         c.reason, c.undeleted, c.duration_ms / 1000, c.peak_rate));
        END IF;
    END LOOP;
    RETURN false;
END $$;
