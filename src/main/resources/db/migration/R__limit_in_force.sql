-- The units per second that an account may use now, or null if it does not exist.
CREATE OR REPLACE FUNCTION limit_in_force(p_account bigint, p_default_tps integer) RETURNS double precision
LANGUAGE plpgsql AS $$
BEGIN
    RETURN quota_in_force(p_account, p_default_tps);
END $$;
