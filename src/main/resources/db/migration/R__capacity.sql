-- Whether a report of that time still counts. One from the future is left over from before the clock was set back.
CREATE OR REPLACE FUNCTION still_counts(p_at bigint, p_now bigint) RETURNS boolean LANGUAGE sql IMMUTABLE
AS $$ SELECT abs(p_now - p_at) < 3000 $$;

CREATE OR REPLACE FUNCTION still_listed(p_at bigint, p_now bigint) RETURNS boolean LANGUAGE sql IMMUTABLE
AS $$ SELECT abs(p_now - p_at) < 30000 $$;

-- Where limits stand, from 0 at the quota to 1 at the ceiling. A cluster in which nobody reports is idle.
CREATE OR REPLACE FUNCTION elastic_factor() RETURNS double precision LANGUAGE plpgsql AS $$
DECLARE
    v_now bigint := now_ms();
BEGIN
    RETURN coalesce((SELECT factor FROM elastic WHERE only_row = true AND still_counts(set_at, v_now)), 1);
END $$;

-- The units per second that an account may use now, or null if it does not exist.
CREATE OR REPLACE FUNCTION limit_in_force(p_account bigint, p_default_tps integer, p_default_ceiling double precision)
RETURNS double precision LANGUAGE plpgsql AS $$
DECLARE
    v_ceiling double precision :=
        coalesce((SELECT elastic_ceiling FROM quota WHERE account_id = p_account), p_default_ceiling);
BEGIN
    RETURN quota_in_force(p_account, p_default_tps)
           * CASE WHEN v_ceiling > 1 THEN 1 + (v_ceiling - 1) * elastic_factor() ELSE 1 END;
END $$;

-- Stores an instance's report, and renews the factor: the mean of the votes, each weighted by its instance's traffic.
-- An instance that is joining votes for no more than the factor as it stands.
-- Returns the factor, and the quota that the operator set for each of the accounts.
CREATE OR REPLACE FUNCTION report_instance(p_id text, p_joining boolean, p_headroom double precision,
                                           p_calls_per_second double precision, p_datastore double precision,
                                           p_queue double precision, p_lag double precision, p_cpu double precision,
                                           p_shedding boolean, p_accounts bigint[], p_default_tps integer)
RETURNS TABLE (factor double precision, accounts bigint[], weights integer[])
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now    bigint := now_ms();
    v_before double precision := elastic_factor();
BEGIN
    INSERT INTO instance_report
    VALUES (p_id, coalesce(host(inet_client_addr()), ''), v_now, p_calls_per_second,
            CASE WHEN p_joining THEN least(p_headroom, v_before) ELSE p_headroom END,
            p_datastore, p_queue, p_lag, p_cpu, p_shedding)
    ON CONFLICT (id) DO UPDATE
    SET address = excluded.address, reported_at = excluded.reported_at, calls_per_second = excluded.calls_per_second,
        headroom = excluded.headroom, datastore = excluded.datastore, queue = excluded.queue, lag = excluded.lag,
        cpu = excluded.cpu, shedding = excluded.shedding;
    DELETE FROM instance_report
    WHERE id IN (SELECT id FROM instance_report WHERE NOT still_listed(reported_at, v_now) FOR UPDATE SKIP LOCKED);

    -- One is added to each weight, since an instance that is stuck serves no calls and still has a say.
    SELECT sum(headroom * (calls_per_second + 1)) / sum(calls_per_second + 1) INTO factor
    FROM instance_report WHERE still_counts(reported_at, v_now);
    -- A calm cluster leaves the row alone, so its instances never wait for one another.
    IF least(factor, v_before) < 1 THEN
        INSERT INTO elastic (factor, set_at) VALUES (factor, v_now)
        ON CONFLICT (only_row) DO UPDATE SET factor = excluded.factor, set_at = excluded.set_at;
    END IF;

    accounts := p_accounts;
    weights := ARRAY(SELECT coalesce((SELECT tps FROM quota WHERE account_id = a.id), p_default_tps)
                     FROM unnest(p_accounts) WITH ORDINALITY a (id, place) ORDER BY a.place);
    RETURN NEXT;
END $$;

-- The factor beside each instance's report, or beside nulls if there is none.
CREATE OR REPLACE FUNCTION cluster_status()
RETURNS TABLE (factor double precision, id text, address text, age_ms bigint, calls_per_second double precision,
               headroom double precision, datastore double precision, queue double precision, lag double precision,
               cpu double precision, shedding boolean)
LANGUAGE sql SET search_path FROM CURRENT AS $$
    SELECT c.factor, r.id, r.address, greatest(c.now - r.reported_at, 0), r.calls_per_second, r.headroom,
           r.datastore, r.queue, r.lag, r.cpu, r.shedding
    FROM (SELECT elastic_factor() AS factor, now_ms() AS now) c
    LEFT JOIN instance_report r ON still_listed(r.reported_at, c.now)
    ORDER BY r.id
$$;
