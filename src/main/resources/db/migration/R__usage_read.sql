-- In each of these, a null p_account stands for all accounts. Each call is planned for the arguments it has.

-- The first second that an instance may not have written yet. Rates are taken over the seconds before it.
CREATE OR REPLACE FUNCTION unsettled_second() RETURNS bigint LANGUAGE sql AS $$ SELECT now_ms() / 1000 - 1 $$;

-- The last p_points steps, oldest first. `seconds` is how much of a step has passed, and the figures of an idle step
-- are null. Quotas and limits are summed over the accounts that made calls in the step.
CREATE OR REPLACE FUNCTION usage_history(p_account bigint, p_step integer, p_points integer)
RETURNS TABLE (at bigint, seconds bigint, calls bigint, units bigint, refused_quota bigint, refused_capacity bigint,
               refused_consumption bigint, refused_flow_rule bigint, hold_ms bigint, longest_hold_ms integer,
               quota bigint, limit_in_force double precision)
LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan SET jit = off AS $$
#variable_conflict use_column
DECLARE
    v_until bigint := unsettled_second();
    v_from  bigint := ((v_until - 1) / p_step - p_points + 1) * p_step;
BEGIN
    RETURN QUERY
    WITH by_account AS (
        SELECT at / p_step * p_step AS start, sum(calls) AS calls, sum(units) AS units, sum(refused_quota) AS r1,
               sum(refused_capacity) AS r2, sum(refused_consumption) AS r3, sum(refused_flow_rule) AS r4,
               sum(hold_ms) AS hold_ms, max(longest_hold_ms) AS longest, max(quota) AS quota,
               avg(limit_in_force) AS in_force
        FROM usage_sample
        WHERE span IN (1, 60) AND at >= v_from AND at < v_until AND (p_account IS NULL OR account_id = p_account)
        GROUP BY 1, account_id)
    SELECT step, least(p_step, v_until - step), sum(calls)::bigint, sum(units)::bigint, sum(r1)::bigint,
           sum(r2)::bigint, sum(r3)::bigint, sum(r4)::bigint, sum(hold_ms)::bigint, max(longest), sum(quota),
           sum(in_force)
    FROM generate_series(v_from, v_until - 1, p_step) step LEFT JOIN by_account ON start = step
    GROUP BY step ORDER BY step;
END $$;

-- Each account's last p_seconds, beside its quota and limit as they stand. The busiest come first.
CREATE OR REPLACE FUNCTION account_usage(p_account bigint, p_seconds integer, p_default_tps integer,
                                         p_default_ceiling double precision)
RETURNS TABLE (account_id bigint, account text, seconds bigint, calls bigint, units bigint, refused_quota bigint,
               refused_capacity bigint, refused_consumption bigint, refused_flow_rule bigint, hold_ms bigint,
               longest_hold_ms integer, quota bigint, limit_in_force double precision, max_stored_bytes bigint,
               marked_consumers bigint)
LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan SET jit = off AS $$
#variable_conflict use_column
DECLARE
    v_until bigint := unsettled_second();
BEGIN
    RETURN QUERY
    SELECT a.id, a.name, p_seconds::bigint, sum(calls)::bigint, sum(units)::bigint, sum(refused_quota)::bigint,
           sum(refused_capacity)::bigint, sum(refused_consumption)::bigint, sum(refused_flow_rule)::bigint,
           sum(hold_ms)::bigint, max(longest_hold_ms), quota_in_force(a.id, p_default_tps)::bigint,
           limit_in_force(a.id, p_default_tps, p_default_ceiling),
           (SELECT max_stored_bytes FROM quota q WHERE q.account_id = a.id), coalesce(min(m.marked), 0)
    FROM account a
    LEFT JOIN usage_sample s ON s.account_id = a.id AND span = 1 AND at >= v_until - p_seconds AND at < v_until
    LEFT JOIN (SELECT q.account_id, count(*) AS marked FROM consumer c JOIN queue q ON q.id = c.queue_id
               WHERE c.reason IS NOT NULL GROUP BY 1) m ON m.account_id = a.id
    WHERE p_account IS NULL OR a.id = p_account
    GROUP BY a.id ORDER BY sum(units) DESC NULLS LAST, a.name;
END $$;

-- The sums of the last p_seconds for each QUEUE, TOPIC or INTERFACE that had calls.
CREATE OR REPLACE FUNCTION recent_activity(p_account bigint, p_kind text, p_seconds integer)
RETURNS TABLE (account_id bigint, application text, name text, passed bigint, units bigint, refused bigint,
               dry_run bigint, timed bigint, latency_ms bigint, slowest_ms bigint)
LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan SET jit = off AS $$
DECLARE
    v_until bigint := unsettled_second();
BEGIN
    RETURN QUERY
    SELECT s.account_id, l.application, l.name, sum(l.passed)::bigint, sum(l.units)::bigint, sum(l.refused)::bigint,
           sum(l.dry_run)::bigint, sum(l.timed)::bigint, sum(l.latency_ms)::bigint, max(l.slowest_ms)
    FROM activity_sample s, unnest(s.lines) l
    WHERE s.kind = p_kind AND s.at >= v_until - p_seconds AND s.at < v_until
      AND (p_account IS NULL OR s.account_id = p_account)
    GROUP BY 1, 2, 3;
END $$;

-- The 200 interfaces of each application that passed the most. Accounts share the application esclusa; any other
-- belongs to the account that calls it. So that one account cannot crowd out the rest, lower ranks go first.
CREATE OR REPLACE FUNCTION ranked_interfaces(p_account bigint, p_application text, p_seconds integer)
RETURNS TABLE (application text, account text, name text, passed bigint, refused bigint, dry_run bigint, timed bigint,
               latency_ms bigint, slowest_ms bigint)
LANGUAGE sql SET search_path FROM CURRENT AS $$
    WITH summed AS (
        SELECT r.application, CASE WHEN r.application <> 'esclusa' THEN a.name END AS account, r.name,
               sum(passed)::bigint AS passed, sum(refused)::bigint AS refused, sum(dry_run)::bigint AS dry_run,
               sum(timed)::bigint AS timed, sum(latency_ms)::bigint AS latency_ms, max(slowest_ms) AS slowest_ms
        FROM recent_activity(p_account, 'INTERFACE', p_seconds) r JOIN account a ON a.id = r.account_id
        WHERE p_application IS NULL OR r.application = p_application
        GROUP BY 1, 2, 3),
    ranked AS (
        SELECT *, row_number() OVER (PARTITION BY application, account ORDER BY passed DESC, refused DESC, name) AS rank
        FROM summed)
    SELECT application, account, name, passed, refused, dry_run, timed, latency_ms, slowest_ms
    FROM (SELECT * FROM ranked WHERE rank <= 200 ORDER BY application <> 'esclusa', rank, passed DESC LIMIT 2000) kept
    ORDER BY application <> 'esclusa', application, account, rank
$$;

-- The refusals in the samples that touch the seconds p_from to p_to, most first: 50 lines of each account at most.
-- Without p_to, they are those of the last p_from seconds.
CREATE OR REPLACE FUNCTION refusals_between(p_account bigint, p_policy text, p_from bigint, p_to bigint)
RETURNS TABLE (account text, policy text, rule text, application text, interface text, kind text, resource text,
               calls bigint, hold_ms bigint, first_at bigint, last_at bigint, quota integer,
               limit_in_force double precision)
LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan SET jit = off AS $$
#variable_conflict use_column
BEGIN
    IF p_to IS NULL THEN
        p_from := unsettled_second() - p_from;
        p_to := unsettled_second() + 2;
    END IF;
    RETURN QUERY
    WITH summed AS (
        SELECT account_id, policy, rule, application, interface, kind, resource, sum(calls)::bigint AS calls,
               sum(hold_ms)::bigint AS hold_ms, min(at) AS first_at, max(at + span) AS last_at,
               row_number() OVER (PARTITION BY account_id ORDER BY sum(calls) DESC) AS rank
        FROM refusal_sample
        WHERE span IN (1, 60) AND at BETWEEN p_from - 59 AND p_to AND at + span > p_from
          AND (p_account IS NULL OR account_id = p_account) AND (p_policy IS NULL OR policy = p_policy)
        GROUP BY 1, 2, 3, 4, 5, 6, 7)
    SELECT a.name, policy, rule, application, interface, kind, resource, s.calls, s.hold_ms, first_at, last_at,
           then_.quota, then_.limit_in_force
    FROM (SELECT * FROM summed WHERE rank <= 50 ORDER BY rank, calls DESC LIMIT 1000) s
    JOIN account a ON a.id = s.account_id
    LEFT JOIN LATERAL (SELECT u.quota, u.limit_in_force FROM usage_sample u
                       WHERE u.account_id = s.account_id AND u.at < last_at ORDER BY u.at DESC LIMIT 1) then_ ON true
    ORDER BY s.calls DESC, a.name, resource, interface;
END $$;
