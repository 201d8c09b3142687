DROP VIEW IF EXISTS push_target CASCADE;

-- Every queue whose messages are pushed: an outbox, or a queue with a trigger.
CREATE VIEW push_target AS
    SELECT q.id AS queue_id, q.account_id, a.name AS account, p.name, NULL AS topic, q.name AS queue, p.url,
           p.rate_per_second, p.concurrency, p.timeout_seconds, q.dead_letter_queue, q.max_receive_count,
           p.event_type, p.content_type, NULL AS notify_strategy, NULL AS content_format
    FROM push_trigger p JOIN queue q ON q.account_id = p.account_id AND q.name = p.queue_name
                        JOIN account a ON a.id = q.account_id
    WHERE p.enabled
UNION ALL
    SELECT q.id, q.account_id, NULL, s.name, t.name, q.name, s.endpoint,
           2000, 32, 5, s.dead_letter_queue, 0,
           NULL, NULL, s.notify_strategy, s.content_format
    FROM subscription s JOIN queue q ON q.outbox_of = s.id JOIN topic t ON t.id = s.topic_id;

-- All pushed queues with their accounts, and those that have work now or within p_look_ahead_ms.
CREATE OR REPLACE FUNCTION pushed_queues(p_look_ahead_ms integer, OUT queues bigint[], OUT accounts bigint[],
                                         OUT due bigint[])
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now bigint := now_ms();
BEGIN
    PERFORM pin_plans();
    SELECT coalesce(array_agg(q.id), '{}'), coalesce(array_agg(q.account_id), '{}'),
           coalesce(array_agg(q.id) FILTER (WHERE coalesce(p.paused_until, 0) <= v_now + p_look_ahead_ms AND EXISTS (
               SELECT FROM unnest(0 || waiting_lanes(q.priorities)) lane
               -- The time anew for each lane, for the reason that receive() gives.
               WHERE lane_head(q.id, lane, 0, now_ms() + p_look_ahead_ms,
                               oldest_payload_id(q.retention_seconds, v_now)) IS NOT NULL)), '{}')
    INTO queues, accounts, due
    FROM push_target t JOIN queue q ON q.id = t.queue_id LEFT JOIN push_pace p ON p.queue_id = q.id;
END $$;

-- Ends the life of a pushed message that is out of attempts: it becomes a dead letter, or without a policy is dropped.
-- While the dead-letter queue does not exist, the message stays, so that nothing is lost.
CREATE OR REPLACE FUNCTION give_up(q queue, p_dead_letter_queue text, p_payload bigint, p_count integer, p_mask bigint)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    v_target queue;
    p        part;
BEGIN
    SELECT * INTO v_target FROM queue WHERE account_id = q.account_id AND name = p_dead_letter_queue;
    IF p_dead_letter_queue IS NULL THEN
        PERFORM delete_messages(q.id, q.version, ARRAY[p_payload], ARRAY[p_count], ARRAY[p_mask]);
    -- The change of visibility gives the message a part of its own, and locks it.
    ELSIF (change_visibility(q.id, q.version, p_payload, p_count, p_mask, 512)).visible_at > 0
          AND v_target.id IS NOT NULL THEN
        SELECT * INTO STRICT p FROM part WHERE queue_id = q.id AND payload_id = p_payload AND mask = p_mask;
        PERFORM move_part(p, v_target, q.name, begin_write());
    END IF;
END $$;

-- Records how pushes ended; the arrays are sorted by payload. The verdicts are those of the class Verdict.
-- Returns the pace with their slots freed, and with what they say of the target's health.
CREATE OR REPLACE FUNCTION settle_pushes(q queue, pace push_pace, p_dead_letter_queue text, p_payloads bigint[],
                                         p_counts integer[], p_masks bigint[], p_slots bigint[], p_verdicts text[],
                                         p_seconds integer[], p_now bigint)
RETURNS push_pace LANGUAGE plpgsql AS $$
DECLARE
    v_slot      integer;
    v_delivered bigint := 0;
BEGIN
    FOR i IN 1..cardinality(p_payloads) LOOP
        v_slot := array_position(pace.slots, p_slots[i]);
        IF v_slot IS NOT NULL THEN
            pace.slots := pace.slots[:v_slot - 1] || pace.slots[v_slot + 1:];
        END IF;
        CASE p_verdicts[i]
        WHEN 'DELIVERED' THEN
            -- Neighbours from one payload go together.
            v_delivered := v_delivered | p_masks[i];
            IF (p_payloads[i + 1], p_counts[i + 1], p_verdicts[i + 1])
                   IS DISTINCT FROM (p_payloads[i], p_counts[i], p_verdicts[i]) THEN
                PERFORM delete_messages(q.id, q.version, p_payloads[i:i], p_counts[i:i], ARRAY[v_delivered]);
                v_delivered := 0;
            END IF;
            pace.failures := 0;
        WHEN 'RETRY' THEN
            PERFORM change_visibility(q.id, q.version, p_payloads[i], p_counts[i], p_masks[i], p_seconds[i]);
            pace.failures := least(pace.failures + 1, 1000);
        WHEN 'GIVE_UP' THEN
            PERFORM give_up(q, p_dead_letter_queue, p_payloads[i], p_counts[i], p_masks[i]);
            pace.failures := least(pace.failures + 1, 1000);
        WHEN 'EXPIRED' THEN
            PERFORM give_up(q, p_dead_letter_queue, p_payloads[i], p_counts[i], p_masks[i]);
            -- Nothing was sent.
            pace.tokens := pace.tokens + 1;
        WHEN 'UNSENT' THEN
            PERFORM change_visibility(q.id, q.version, p_payloads[i], p_counts[i], p_masks[i], NULL);
        WHEN 'THROTTLED' THEN
            PERFORM change_visibility(q.id, q.version, p_payloads[i], p_counts[i], p_masks[i], NULL);
            -- The pushes that were under way together halve the share once.
            IF pace.paused_until <= p_now THEN
                pace.share := greatest(pace.share / 2, 0.001);
            END IF;
            pace.paused_until := greatest(pace.paused_until, p_now + p_seconds[i] * 1000::bigint);
            pace.tokens := least(pace.tokens, 1);
        END CASE;
    END LOOP;
    RETURN pace;
END $$;

-- Pushes a second that the target gets now. One that keeps failing is slowed, down to one a second.
CREATE OR REPLACE FUNCTION push_rate(p_rate integer, pace push_pace) RETURNS double precision
LANGUAGE sql IMMUTABLE AS $$
    SELECT least(p_rate * pace.share, CASE WHEN pace.failures >= 10 THEN 1000.0 / pace.failures END)
$$;

DROP FUNCTION IF EXISTS push_turn;

-- One instance's turn at one pushed queue: it settles the pushes that have ended, and leases up to p_wanted messages,
-- as far as the rate and the concurrency that all instances share allow.
--
-- Rows with `data` are leased parts, as from receive(). The last row has none, and reports on the turn. There are no
-- rows if the queue is not pushed any more.
CREATE FUNCTION push_turn(p_queue bigint, p_payloads bigint[], p_counts integer[], p_masks bigint[], p_slots bigint[],
                          p_verdicts text[], p_seconds integer[], p_wanted integer, p_max_bytes integer,
                          p_margin_ms integer, p_look_ahead_ms integer)
RETURNS TABLE (payload_id bigint, mask bigint, priority integer, dequeue_count integer, first_dequeue_at bigint,
               dead_from text, data bytea, now bigint,
               -- When the leases and slots of this turn end.
               leased_until bigint,
               -- When another turn may find something, if that is known; and whether one before then would be refused.
               next_in_ms bigint, paced boolean,
               account text, name text, topic text, queue text, url text, timeout_seconds integer,
               max_receive_count integer, event_type text, content_type text, notify_strategy text, content_format text)
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
#variable_conflict use_variable
DECLARE
    q         queue;
    t         push_target;
    pace      push_pace;
    r         record;
    v_elapsed double precision;
    v_rate    double precision;
    v_free    integer;
    v_asked   integer;
    v_leased  integer := 0;
BEGIN
    PERFORM pin_plans();
    SELECT * INTO q FROM queue x WHERE x.id = p_queue;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    SELECT * INTO t FROM push_target x WHERE x.queue_id = p_queue;
    LOOP
        SELECT * INTO pace FROM push_pace x WHERE x.queue_id = p_queue FOR NO KEY UPDATE;
        EXIT WHEN FOUND;
        INSERT INTO push_pace (queue_id) VALUES (p_queue) ON CONFLICT DO NOTHING;
    END LOOP;
    now := now_ms();

    -- Nothing grows during a pause. The share doubles in 10 s, and the bucket holds a tenth of a second's pushes.
    v_elapsed := least(greatest(now - greatest(pace.drawn_at, pace.paused_until), 0) / 1000.0, 1000);
    pace.share := least(pace.share * 2 ^ (v_elapsed / 10), 1);
    v_rate := push_rate(t.rate_per_second, pace);
    pace.tokens := least(pace.tokens + coalesce(v_elapsed * v_rate, 0), 1 + coalesce(v_rate, 0) / 10);
    pace.slots := ARRAY(SELECT slot FROM unnest(pace.slots) slot WHERE slot > now);
    -- A trigger that was removed meanwhile leaves its queue's own dead-letter policy in force.
    pace := settle_pushes(q, pace, coalesce(t.dead_letter_queue, q.dead_letter_queue), p_payloads, p_counts, p_masks,
                          p_slots, p_verdicts, p_seconds, now);
    v_rate := push_rate(t.rate_per_second, pace);
    v_free := ceil(t.concurrency * pace.share) - cardinality(pace.slots);
    v_asked := CASE WHEN t.queue_id IS NULL OR pace.paused_until > now THEN 0
                    ELSE least(p_wanted, v_free, floor(pace.tokens + 1e-9)) END;
    leased_until := now + t.timeout_seconds * 1000 + p_margin_ms;

    IF v_asked > 0 THEN
        -- Floors hide nothing while the clock runs forward. In case it does not, they are forgotten now and then.
        IF abs(now - pace.floors_set_at) > 10000 THEN
            pace.floors := array_fill(0::bigint, ARRAY[33]);
            pace.floors_set_at := now;
        END IF;
        FOR r IN SELECT * FROM receive(p_queue, q.version, ARRAY[NULL::text], ARRAY[v_asked], p_max_bytes, pace.floors,
                                       transaction_horizon(), p_look_ahead_ms, 0)
        LOOP
            IF r.ask IS NULL THEN
                pace.floors := r.floors;
                next_in_ms := CASE WHEN v_leased = v_asked THEN 0 WHEN r.more THEN 5 ELSE r.next_due - now END;
            ELSE
                -- A lease lasts as long as a push can, whatever the queue's visibility timeout.
                UPDATE part x SET visible_at = leased_until
                WHERE x.queue_id = p_queue AND x.payload_id = r.payload_id AND x.mask = r.mask;
                v_leased := v_leased + message_count(r.mask);
                SELECT r.payload_id, r.mask, r.priority, r.dequeue_count, r.first_dequeue_at, r.dead_from, r.data
                INTO payload_id, mask, priority, dequeue_count, first_dequeue_at, dead_from, data;
                RETURN NEXT;
            END IF;
        END LOOP;
    END IF;
    UPDATE push_pace x
    SET slots = CASE WHEN v_leased = 0 THEN pace.slots ELSE pace.slots || array_fill(leased_until, ARRAY[v_leased]) END,
        tokens = pace.tokens - v_leased, drawn_at = now, paused_until = pace.paused_until, share = pace.share,
        failures = pace.failures, floors = pace.floors, floors_set_at = pace.floors_set_at
    WHERE x.queue_id = p_queue;
    IF t.queue_id IS NULL THEN
        RETURN;
    END IF;

    paced := pace.paused_until > now OR (v_leased >= v_asked AND pace.tokens - v_leased + 1e-9 < 1);
    IF pace.paused_until > now THEN
        next_in_ms := pace.paused_until - now;
    ELSIF paced THEN
        next_in_ms := ceil((1 - (pace.tokens - v_leased)) * 1000 / v_rate);
    ELSIF v_leased >= v_free THEN
        -- Whoever frees a slot takes a turn.
        next_in_ms := NULL;
    END IF;
    data := NULL;
    SELECT t.account, t.name, t.topic, t.queue, t.url, t.timeout_seconds, t.max_receive_count, t.event_type,
           t.content_type, t.notify_strategy, t.content_format
    INTO account, name, topic, queue, url, timeout_seconds, max_receive_count, event_type, content_type,
         notify_strategy, content_format;
    RETURN NEXT;
END $$;

-- What one server asked for, by a 429 or by failing, does not bind the next.
CREATE OR REPLACE FUNCTION forget_pace() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    UPDATE push_pace SET paused_until = 0, share = 1, failures = 0
    WHERE queue_id = (SELECT id FROM queue WHERE account_id = NEW.account_id AND name = NEW.queue_name);
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER forget_pace AFTER INSERT OR UPDATE ON push_trigger FOR EACH ROW EXECUTE FUNCTION forget_pace();
