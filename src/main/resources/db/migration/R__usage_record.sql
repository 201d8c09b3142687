-- Stores what one instance counted in one second, whose middle was p_age_ms ago, and returns the time.
-- The JSON is made by AccountTally. Names of queues and topics that do not exist are left out.
CREATE OR REPLACE FUNCTION record_usage(p_age_ms bigint, p_accounts json, p_activity json, p_refusals json,
                                        p_default_tps integer, p_default_ceiling double precision)
RETURNS bigint LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now bigint := now_ms();
    v_at  bigint := (v_now - p_age_ms) / 1000;
BEGIN
    PERFORM set_config('synchronous_commit', 'off', true);
    INSERT INTO usage_sample
    SELECT v_at, a.id, s.calls, s.units, s.refused_quota, s.refused_capacity, s.refused_consumption,
           s.refused_flow_rule, s.hold_ms, limit_in_force(a.id, p_default_tps, p_default_ceiling),
           quota_in_force(a.id, p_default_tps), s.longest_hold_ms, 1
    FROM json_populate_recordset(NULL::usage_sample, p_accounts) s JOIN account a ON a.id = s.account_id;

    INSERT INTO activity_sample
    SELECT v_at, l.account_id, l.kind,
           array_agg((l.application, l.name, l.passed, l.units, l.refused, l.dry_run, l.timed, l.latency_ms,
                      l.slowest_ms)::activity_line)
    FROM json_to_recordset(p_activity) l (account_id bigint, kind text, application text, name text, passed bigint,
                                          units bigint, refused bigint, dry_run bigint, timed bigint,
                                          latency_ms bigint, slowest_ms bigint)
    WHERE CASE l.kind WHEN 'QUEUE' THEN (SELECT true FROM queue WHERE account_id = l.account_id AND name = l.name)
                      WHEN 'TOPIC' THEN (SELECT true FROM topic WHERE account_id = l.account_id AND name = l.name)
                      ELSE true END
    GROUP BY l.account_id, l.kind;

    INSERT INTO refusal_sample
    SELECT v_at, account_id, calls, hold_ms, 1, policy, rule, application, interface, kind, resource
    FROM json_populate_recordset(NULL::refusal_sample, p_refusals);
    RETURN v_now;
END $$;

-- Turns seconds that are over ten minutes old into minutes, and drops what is too old to be read. Rows are moved,
-- so a sample counts once whenever it arrives. Returns whether more is left to do.
CREATE OR REPLACE FUNCTION roll_up_usage() RETURNS boolean LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now    bigint := now_ms() / 1000;
    v_due    bigint := (v_now - 610) / 60 * 60;
    -- A step takes ten minutes at most, however long maintenance has not run.
    v_before bigint;
BEGIN
    IF NOT pg_try_advisory_xact_lock('usage_sample'::regclass::integer, 0) THEN
        RETURN false;
    END IF;
    v_before := least(v_due, (SELECT min(at) FROM usage_sample WHERE span = 1) / 60 * 60 + 600);

    WITH moved AS (DELETE FROM usage_sample WHERE span = 1 AND at < v_before RETURNING *)
    INSERT INTO usage_sample
    SELECT at / 60 * 60, account_id, sum(calls), sum(units), sum(refused_quota), sum(refused_capacity),
           sum(refused_consumption), sum(refused_flow_rule), sum(hold_ms), avg(limit_in_force), max(quota),
           max(longest_hold_ms), 60
    FROM moved GROUP BY 1, 2;

    -- Of each account's minute, the 20 lines with the most refusals keep their names. The rest are summed by policy.
    WITH moved AS (DELETE FROM refusal_sample WHERE span = 1 AND at < v_before RETURNING *),
    summed AS (
        SELECT at / 60 * 60 AS minute, account_id, sum(calls) AS calls, sum(hold_ms) AS hold_ms, policy, rule,
               application, interface, kind, resource,
               row_number() OVER (PARTITION BY at / 60 * 60, account_id ORDER BY sum(calls) DESC) <= 20 AS named
        FROM moved GROUP BY at / 60 * 60, account_id, policy, rule, application, interface, kind, resource)
    INSERT INTO refusal_sample
    SELECT minute, account_id, calls, hold_ms, 60, policy, rule, application, interface, kind, resource
    FROM summed WHERE named
    UNION ALL
    SELECT minute, account_id, sum(calls), sum(hold_ms), 60, policy, '', '', '', '', ''
    FROM summed WHERE NOT named GROUP BY minute, account_id, policy;

    DELETE FROM usage_sample WHERE span = 60 AND at < v_now - 25 * 3600;
    DELETE FROM refusal_sample WHERE span = 60 AND at < v_now - 25 * 3600;
    DELETE FROM activity_sample WHERE kind IN ('QUEUE', 'TOPIC', 'INTERFACE') AND at < v_now - 310;
    DELETE FROM backlog_memo WHERE queue_id IN (SELECT queue_id FROM backlog_memo
                                                WHERE good_until < (v_now - 600) * 1000 FOR UPDATE SKIP LOCKED);
    RETURN v_before < v_due;
END $$;
