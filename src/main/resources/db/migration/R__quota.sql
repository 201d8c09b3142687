-- An account's quota now: the highest of the operator's (or the default), a granted application and a running
-- reservation. Null if the account does not exist.
CREATE OR REPLACE FUNCTION quota_in_force(p_account bigint, p_default_tps integer) RETURNS integer
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_now bigint := now_ms();
BEGIN
    RETURN (SELECT greatest(coalesce(q.tps, p_default_tps),
                            (SELECT max(g.tps) FROM quota_application g
                             WHERE g.account_id = p_account AND g.status = 'GRANTED'
                               AND (g.ends_at IS NULL OR g.starts_at <= v_now AND v_now < g.ends_at)))
            FROM account a LEFT JOIN quota q ON q.account_id = a.id WHERE a.id = p_account);
END $$;

-- Debits an account's bucket for calls that wait together, and returns no row if the account does not exist.
--
--   p_costs     ordinary calls in order of arrival. Each is admitted while one token remains, and debited whole.
--   p_settling  deletes and visibility changes, at 1 each. They may also use the overdraft, so they are refused last.
--   p_ahead     tokens that the instance wants for calls yet to come, for at most p_ahead_ms of the limit.
--   p_returned  tokens drawn ahead earlier and not used; p_spent, those that were used.
--
-- `ordinary_in_ms` and `settling_in_ms` say how long until the next call of that kind can be admitted.
CREATE OR REPLACE FUNCTION draw_quota(p_account bigint, p_default_tps integer, p_costs integer[], p_settling integer,
                                      p_ahead integer, p_ahead_ms integer, p_returned integer, p_spent integer,
                                      p_default_ceiling double precision)
RETURNS TABLE (admitted integer, settled integer, ahead integer, ordinary_in_ms bigint, settling_in_ms bigint)
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    b           bucket;
    v_rate      double precision;
    v_overdraft double precision;
    v_now       bigint;
    v_cost      integer;
    v_used      bigint := p_spent;
BEGIN
    PERFORM pin_plans();
    v_rate := limit_in_force(p_account, p_default_tps, p_default_ceiling);
    IF v_rate IS NULL THEN
        RETURN;
    END IF;
    SELECT * INTO b FROM bucket WHERE account_id = p_account FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        INSERT INTO bucket (account_id, tokens, rate, drawn_at) VALUES (p_account, v_rate, v_rate, now_ms())
        ON CONFLICT DO NOTHING;
        SELECT * INTO b FROM bucket WHERE account_id = p_account FOR NO KEY UPDATE;
    END IF;
    v_now := now_ms();

    -- One second of quota, the debt of a full batch send, and the deletes of a full batch receive.
    v_overdraft := v_rate + 32;
    -- The time since the last draw earns the lower of the old and the new rate for its first second, so a change of
    -- quota is no free burst. Returns are bounded likewise: they may have been drawn under a higher limit.
    b.tokens := b.tokens + greatest(v_now - b.drawn_at, 0) * least(b.rate, v_rate) / 1000
                + greatest(v_now - b.drawn_at - 1000, 0) * greatest(v_rate - b.rate, 0) / 1000
                + least(p_returned, ceil(2 * v_rate * p_ahead_ms / 1000));
    b.tokens := greatest(least(b.tokens, v_rate), -v_overdraft);

    admitted := 0;
    FOREACH v_cost IN ARRAY p_costs LOOP
        EXIT WHEN b.tokens < 1;
        b.tokens := b.tokens - v_cost;
        v_used := v_used + v_cost;
        admitted := admitted + 1;
    END LOOP;
    settled := greatest(least(p_settling, floor(b.tokens + v_overdraft)), 0);
    b.tokens := b.tokens - settled;
    ahead := greatest(least(p_ahead, floor(v_rate * p_ahead_ms / 1000), floor(b.tokens)), 0);
    b.tokens := b.tokens - ahead;

    UPDATE bucket
    SET tokens = b.tokens, rate = v_rate, drawn_at = v_now,
        used = v_used + settled + CASE v_now / 1000 - drawn_at / 1000 WHEN 0 THEN used ELSE 0 END,
        used_before = CASE v_now / 1000 - drawn_at / 1000 WHEN 0 THEN used_before WHEN 1 THEN used ELSE 0 END
    WHERE account_id = p_account;
    ordinary_in_ms := ceil(greatest(1 - b.tokens, 0) * 1000 / v_rate);
    settling_in_ms := ceil(greatest(1 - v_overdraft - b.tokens, 0) * 1000 / v_rate);
    RETURN NEXT;
END $$;

-- The units that all instances admitted for an account in the last whole second, its quota and its limit.
CREATE OR REPLACE FUNCTION quota_usage(p_account bigint, p_default_tps integer, p_default_ceiling double precision)
RETURNS TABLE (tps bigint, quota_in_force integer, limit_in_force double precision)
LANGUAGE sql SET search_path FROM CURRENT AS $$
    SELECT coalesce((SELECT CASE now_ms() / 1000 - drawn_at / 1000 WHEN 0 THEN used_before WHEN 1 THEN used END
                     FROM bucket WHERE account_id = p_account), 0),
           quota_in_force(p_account, p_default_tps), limit_in_force(p_account, p_default_tps, p_default_ceiling)
$$;
