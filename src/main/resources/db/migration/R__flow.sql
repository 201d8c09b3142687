-- Makes other changes to rules and applications wait for this transaction, so that what it has read of them holds.
CREATE OR REPLACE FUNCTION lock_flow_rules() RETURNS boolean LANGUAGE sql SET search_path FROM CURRENT AS $$
    INSERT INTO flow_version AS v (version) VALUES (0) ON CONFLICT (singleton) DO UPDATE SET version = v.version
    RETURNING true
$$;

CREATE OR REPLACE FUNCTION raise_flow_version() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    INSERT INTO flow_version AS v (version) VALUES (1) ON CONFLICT (singleton) DO UPDATE SET version = v.version + 1;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER announce BEFORE INSERT OR UPDATE OR DELETE ON flow_rule
FOR EACH STATEMENT EXECUTE FUNCTION raise_flow_version();

CREATE OR REPLACE TRIGGER announce BEFORE INSERT OR UPDATE OR DELETE ON flow_application
FOR EACH STATEMENT EXECUTE FUNCTION raise_flow_version();

-- Rules that were an account's only through its application would otherwise come to apply to every account.
CREATE OR REPLACE FUNCTION drop_owned_flow_rules() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    DELETE FROM flow_rule r USING flow_application a
    WHERE a.account = OLD.name AND r.application = a.name AND r.account IS NULL;
    RETURN OLD;
END $$;

CREATE OR REPLACE TRIGGER drop_owned_flow_rules BEFORE DELETE ON account
FOR EACH ROW EXECUTE FUNCTION drop_owned_flow_rules();

-- Books up to p_wanted like requests on shared meters, each on all of them or on none. The arrays have one entry for
-- each meter. A meter drains at p_qps, and takes a request while its level is at most p_room.
--
-- Returns how many were booked, and the level at which the first of them found each meter.
CREATE OR REPLACE FUNCTION book_flow(p_account bigint, p_rules bigint[], p_instances text[], p_qps double precision[],
                                     p_room double precision[], p_wanted integer, p_max_instances integer)
RETURNS TABLE (booked integer, levels double precision[]) LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    m     flow_meter;
    v_now bigint;
BEGIN
    PERFORM pin_plans();
    -- One lock for all of an account's meters: a request's rules come in any combination, and could not be ordered.
    PERFORM pg_advisory_xact_lock(x'4546'::bigint << 48 | p_account);
    v_now := now_ms();
    booked := p_wanted;
    FOR i IN 1 .. cardinality(p_rules) LOOP
        SELECT * INTO m FROM flow_meter
        WHERE account_id = p_account AND rule_id = p_rules[i] AND instance = p_instances[i];
        IF NOT FOUND AND p_instances[i] <> '' THEN
            DELETE FROM flow_meter WHERE account_id = p_account AND rule_id = p_rules[i] AND empty_at <= v_now;
            -- Callers invent these names, so those beyond the bound share one meter.
            IF (SELECT count(*) FROM flow_meter WHERE account_id = p_account AND rule_id = p_rules[i])
                    >= p_max_instances THEN
                p_instances[i] := '';
                SELECT * INTO m FROM flow_meter WHERE account_id = p_account AND rule_id = p_rules[i] AND instance = '';
            END IF;
        END IF;
        levels[i] := greatest(coalesce(m.level - greatest(v_now - m.filled_at, 0) * p_qps[i] / 1000, 0), 0);
        booked := greatest(least(booked, floor(p_room[i] - levels[i]) + 1), 0);
    END LOOP;

    IF booked > 0 THEN
        INSERT INTO flow_meter (account_id, rule_id, instance, level, filled_at, empty_at)
        SELECT p_account, t.rule, t.instance, t.level + booked, v_now, v_now + ceil((t.level + booked) * 1000 / t.qps)
        FROM unnest(p_rules, p_instances, levels, p_qps) t (rule, instance, level, qps)
        ON CONFLICT (account_id, rule_id, instance)
        DO UPDATE SET level = excluded.level, filled_at = excluded.filled_at, empty_at = excluded.empty_at;
    END IF;
    RETURN NEXT;
END $$;
