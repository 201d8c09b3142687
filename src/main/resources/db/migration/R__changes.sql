-- Adds to the record of changes, in the caller's transaction, and says whether there was anything to record.
-- p_account is null or 0 if no one account is concerned. p_before is null or empty for something new, and p_after
-- for something removed.
--
-- Each account has room for 1,000 entries of each origin, so a tenant can push out neither another's entries nor what
-- the operator did to it. Entries go after 400 days, which bounds those of deleted accounts.
CREATE OR REPLACE FUNCTION record_change(p_account bigint, p_kind text, p_name text, p_before text, p_after text,
                                         p_origin text DEFAULT 'SYSTEM', p_access_key_id text DEFAULT NULL)
RETURNS boolean LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_account text := coalesce((SELECT name FROM account WHERE id = p_account), '');
    v_now     bigint := now_ms();
BEGIN
    IF coalesce(p_before, '') = coalesce(p_after, '') THEN
        RETURN false;
    END IF;
    INSERT INTO change (changed_at, origin, access_key_id, account, kind, name, before, after)
    VALUES (v_now, p_origin, nullif(p_access_key_id, ''), v_account, p_kind, left(p_name, 600),
            left(nullif(p_before, ''), 2000), left(nullif(p_after, ''), 2000));
    -- Trimming waits for nobody, so it cannot bring two unrelated changes into a deadlock.
    DELETE FROM change WHERE id = ANY (ARRAY(
        SELECT id FROM change
        WHERE id = ANY (ARRAY(SELECT id FROM change WHERE account = v_account AND origin = p_origin
                              ORDER BY id DESC OFFSET 1000)
                        || ARRAY(SELECT id FROM (SELECT id, changed_at FROM change ORDER BY id LIMIT 4) oldest
                                 WHERE changed_at < v_now - 400 * 86400000::bigint))
        FOR UPDATE SKIP LOCKED));
    RETURN true;
END $$;
