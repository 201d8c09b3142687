-- The figures of the queues, or the topics, that rules watch.
CREATE OR REPLACE FUNCTION watched_resources(p_kind text, p_seconds integer)
RETURNS TABLE (account text, name text, units bigint, refused bigint, backlog bigint, bytes bigint)
LANGUAGE sql SET search_path FROM CURRENT AS $$
    WITH watched AS (
        SELECT CASE WHEN bool_and(a.id IS NOT NULL) AND min(a.id) = max(a.id) THEN min(a.id) END AS account_id,
               CASE WHEN NOT bool_or(n.name = '*') THEN array_agg(n.name) END AS names
        FROM alert_rule r LEFT JOIN account a ON a.name = r.account,
             LATERAL (SELECT CASE p_kind WHEN 'QUEUE' THEN r.queue ELSE r.topic END AS name) n
        WHERE r.enabled AND n.name IS NOT NULL AND r.metric <> 'MARKED_CONSUMERS' HAVING count(*) > 0)
    SELECT u.account, u.name, u.units, u.refused, u.active + u.inactive, u.bytes
    FROM watched w, resource_usage(w.account_id, p_kind, p_seconds, '', w.names, '', '', NULL) u
$$;

-- Everything that a rule might be watching, now. What has no row reads 0.
CREATE OR REPLACE FUNCTION alert_readings(p_default_tps integer, p_default_ceiling double precision)
RETURNS TABLE (metric text, account text, kind text, resource text, value double precision)
LANGUAGE sql SET search_path FROM CURRENT AS $$
    SELECT m.metric, u.account, '', '', m.value
    FROM account_usage(NULL, 10, p_default_tps, p_default_ceiling) u,
         LATERAL (VALUES ('TPS', u.units / 10.0), ('QUOTA_SHARE', u.units / 10.0 / u.quota),
                         ('REFUSALS', (u.refused_quota + u.refused_capacity + u.refused_consumption
                                       + u.refused_flow_rule) / 10.0)) m (metric, value)
    WHERE u.units IS NOT NULL
    UNION ALL
    SELECT m.metric, w.account, k.kind, w.name, m.value
    FROM (VALUES ('QUEUE'), ('TOPIC')) k (kind), watched_resources(k.kind, 10) w,
         LATERAL (VALUES ('TPS', w.units / 10.0), ('REFUSALS', w.refused / 10.0), ('BACKLOG', w.backlog),
                         ('STORED_BYTES', w.bytes)) m (metric, value)
    WHERE m.value > 0
    UNION ALL
    SELECT 'STORED_BYTES', a.name, '', '', t.bytes FROM stored_total t JOIN account a ON a.id = t.account_id
    UNION ALL
    SELECT 'MARKED_CONSUMERS', a.name, CASE WHEN q.name IS NULL THEN '' ELSE 'QUEUE' END, coalesce(q.name, ''), count(*)
    FROM consumer c JOIN queue q ON q.id = c.queue_id JOIN account a ON a.id = q.account_id
    WHERE c.reason IS NOT NULL GROUP BY GROUPING SETS ((a.name), (a.name, q.name))
$$;

-- No row if there is nothing to evaluate or to post. Otherwise one, with the accounts whose stored bytes a rule
-- watches and nobody has measured lately.
CREATE OR REPLACE FUNCTION alert_work() RETURNS TABLE (to_measure bigint[])
LANGUAGE sql SET search_path FROM CURRENT AS $$
    SELECT ARRAY(SELECT a.id FROM account a LEFT JOIN stored_total t ON t.account_id = a.id
                 WHERE abs((SELECT now_ms()) - coalesce(t.measured_at, 0)) >= 5000
                   AND EXISTS (SELECT FROM alert_rule r
                               WHERE r.enabled AND r.metric = 'STORED_BYTES' AND r.queue IS NULL AND r.topic IS NULL
                                 AND (r.account IS NULL OR r.account = a.name))
                 ORDER BY t.measured_at NULLS FIRST LIMIT 50)
    WHERE EXISTS (SELECT FROM alert_rule WHERE enabled) OR EXISTS (SELECT FROM alert)
       OR EXISTS (SELECT FROM alert_event WHERE delivery = 'PENDING')
$$;

CREATE OR REPLACE FUNCTION note_alert(a alert, p_status text, p_now bigint) RETURNS void LANGUAGE sql AS $$
    INSERT INTO alert_event (at, status, rule, metric, account, kind, resource, since, value, threshold, webhook,
                             delivery, due_at)
    VALUES (p_now, p_status, a.rule, a.metric, a.account, a.kind, a.resource, a.since, a.value, a.threshold, a.webhook,
            CASE WHEN a.webhook IS NULL THEN 'NO_WEBHOOK' ELSE 'PENDING' END, p_now)
$$;

-- Compares the readings with the rules. A change of state and its event are one transaction, under one lock, so each
-- happens once however many instances call this.
CREATE OR REPLACE FUNCTION evaluate_alerts(p_default_tps integer, p_default_ceiling double precision) RETURNS void
LANGUAGE plpgsql SET search_path FROM CURRENT SET jit = off AS $$
DECLARE
    c_most constant integer := 10000;
    v_now  bigint := now_ms();
    v_read alert[];
    a      alert;
BEGIN
    IF NOT pg_try_advisory_xact_lock('alert_round'::regclass::integer, 0)
       OR EXISTS (SELECT FROM alert_round WHERE abs(v_now - at) < 1000) THEN
        RETURN;
    END IF;
    INSERT INTO alert_round (at) VALUES (v_now) ON CONFLICT (only_row) DO UPDATE SET at = v_now;

    -- The new state of all that is over its threshold, or was.
    v_read := ARRAY(
        SELECT (r.name, r.metric, m.account, m.kind, m.resource, coalesce(old.since, v_now),
                coalesce(old.firing, false) OR v_now - coalesce(old.since, v_now) >= r.for_seconds * 1000::bigint,
                m.value, r.threshold, r.webhook)::alert
        FROM alert_rule r
        JOIN alert_readings(p_default_tps, p_default_ceiling) m
          ON m.metric = r.metric AND (r.account IS NULL OR r.account = m.account)
         AND m.kind = CASE WHEN r.queue IS NOT NULL THEN 'QUEUE' WHEN r.topic IS NOT NULL THEN 'TOPIC' ELSE '' END
         AND coalesce(r.queue, r.topic, '') IN ('*', m.resource)
        LEFT JOIN alert old ON (old.rule, old.metric, old.account, old.kind, old.resource)
                               = (r.name, r.metric, m.account, m.kind, m.resource)
        WHERE r.enabled AND (m.value >= r.threshold OR old.rule IS NOT NULL)
        ORDER BY old.rule IS NULL LIMIT c_most);

    FOR a IN SELECT rule, metric, account, kind, resource, old.since, old.firing, coalesce(new.value, 0),
                    coalesce(new.threshold, old.threshold), old.webhook
             FROM alert old LEFT JOIN unnest(v_read) new USING (rule, metric, account, kind, resource)
             WHERE (new.value >= new.threshold) IS NOT TRUE LOOP
        DELETE FROM alert WHERE (rule, metric, account, kind, resource) = (a.rule, a.metric, a.account, a.kind, a.resource);
        PERFORM note_alert(a, 'CLEARED', v_now) WHERE a.firing;
    END LOOP;
    FOR a IN SELECT new.* FROM unnest(v_read) new LEFT JOIN alert old USING (rule, metric, account, kind, resource)
             WHERE new.value >= new.threshold AND new.firing AND old.firing IS NOT TRUE LOOP
        PERFORM note_alert(a, 'FIRING', v_now);
    END LOOP;
    INSERT INTO alert SELECT * FROM unnest(v_read) WHERE value >= threshold
    ON CONFLICT (rule, metric, account, kind, resource) DO UPDATE
    SET firing = excluded.firing, value = excluded.value, threshold = excluded.threshold, webhook = excluded.webhook
    WHERE alert.* IS DISTINCT FROM excluded.*;

    DELETE FROM alert_event WHERE id <= (SELECT max(id) FROM alert_event) - 2 * c_most;
END $$;

-- Leases the events that are due to be posted. An alert's events go out in order, and to its rule's webhook as it is
-- now, so that correcting a wrong address delivers what was stuck.
CREATE OR REPLACE FUNCTION claim_alert_events(p_lease_ms integer) RETURNS SETOF alert_event
LANGUAGE sql SET search_path FROM CURRENT AS $$
    UPDATE alert_event e
    SET attempts = attempts + 1, due_at = now_ms() + p_lease_ms,
        webhook = coalesce((SELECT webhook FROM alert_rule WHERE name = e.rule), e.webhook)
    WHERE id = ANY (ARRAY(
        SELECT id FROM alert_event d
        WHERE delivery = 'PENDING' AND due_at <= (SELECT now_ms())
          AND NOT EXISTS (SELECT FROM alert_event b
                          WHERE b.delivery = 'PENDING' AND b.id < d.id
                            AND (b.rule, b.account, b.kind, b.resource) = (d.rule, d.account, d.kind, d.resource))
        ORDER BY due_at, id LIMIT 32 FOR UPDATE SKIP LOCKED))
    RETURNING *
$$;

-- p_error is null if the webhook took the event. Otherwise the pause doubles from 2 s to 5 minutes, for a day.
CREATE OR REPLACE FUNCTION settle_alert_event(p_id bigint, p_error text) RETURNS void
LANGUAGE sql SET search_path FROM CURRENT AS $$
    UPDATE alert_event
    SET delivery = CASE WHEN p_error IS NULL THEN 'DELIVERED' WHEN now_ms() - at >= 86400000 THEN 'GIVEN_UP'
                        ELSE 'PENDING' END,
        due_at = now_ms() + least(1000 << least(attempts, 9), 300000), last_error = left(p_error, 300)
    WHERE id = p_id AND delivery = 'PENDING'
$$;
