-- What the queues hold now. Up to 5,000 payloads are read exactly. Beyond that the counts are the census's, and the
-- bytes are scaled up from those payloads. Either is `exact` false, as is a figure from the memo.
--
-- A look is remembered for a millisecond per payload read. The oldest memos are renewed first, and once a call has read
-- 100,000 payloads it makes do with the memos it has, or with a glance. So no call is slow, even with 1,000 deep queues.
CREATE OR REPLACE FUNCTION backlogs(p_queues bigint[])
RETURNS TABLE (queue_id bigint, active bigint, inactive bigint, delayed bigint, bytes bigint, oldest_age_ms bigint,
               exact boolean)
LANGUAGE plpgsql SET search_path FROM CURRENT
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
SET enable_nestloop = on SET plan_cache_mode = force_generic_plan AS $$
#variable_conflict use_column
DECLARE
    c_look   constant integer := 5000;
    c_glance constant integer := 100;
    v_sample integer;
    v_now    bigint := now_ms();
    v_budget bigint := 100000;
    -- One writer of memos at a time, so that two listings cannot deadlock.
    v_writes boolean := pg_try_advisory_xact_lock('backlog_memo'::regclass::integer, 0);
    q        record;
    seen     record;
    counts   record;
    memo     backlog_memo;
BEGIN
    FOR q IN SELECT k.id, k.oldest,
                    (SELECT min(id) >> 20 FROM payload WHERE queue_id = k.id AND id >= k.oldest) AS oldest_at
             FROM (SELECT id, oldest_payload_id(retention_seconds, v_now) AS oldest
                   FROM queue WHERE id = ANY (p_queues)) k
             ORDER BY (SELECT good_until FROM backlog_memo WHERE queue_id = k.id) NULLS FIRST LOOP
        IF q.oldest_at IS NULL THEN
            RETURN QUERY VALUES (q.id, 0::bigint, 0::bigint, 0::bigint, 0::bigint, NULL::bigint, true);
            CONTINUE;
        END IF;
        queue_id := q.id;
        oldest_age_ms := greatest(v_now - q.oldest_at, 0);
        exact := false;
        SELECT * INTO memo FROM backlog_memo WHERE queue_id = q.id;
        IF NOT FOUND OR (v_budget > 0 AND memo.good_until NOT BETWEEN v_now + 1 AND v_now + c_look) THEN
            v_sample := CASE WHEN v_budget > 0 THEN c_look ELSE c_glance END;
            SELECT count(*) AS payloads, coalesce(sum(size), 0) AS bytes, sum(messages) AS messages INTO seen
            FROM (SELECT octet_length(data) AS size, cardinality(starts) - 1 AS messages FROM payload
                  WHERE queue_id = q.id AND id >= q.oldest ORDER BY id LIMIT v_sample) head;
            counts := count_messages(q.id, 0, v_sample);
            memo := (q.id, counts.active, counts.inactive, counts.delayed, seen.bytes, v_now + seen.payloads);
            exact := counts.next_from IS NULL AND seen.payloads < v_sample;
            IF counts.next_from IS NOT NULL THEN
                SELECT * INTO counts FROM read_census(q.id);
                IF FOUND THEN
                    memo := (q.id, counts.active, counts.inactive, counts.delayed, memo.bytes, memo.good_until);
                END IF;
            END IF;
            IF seen.payloads = v_sample THEN
                memo.bytes := greatest(seen.bytes,
                                       seen.bytes::numeric * (memo.active + memo.inactive + memo.delayed) / seen.messages);
            END IF;
            v_budget := v_budget - seen.payloads;
            IF v_writes THEN
                DELETE FROM backlog_memo WHERE queue_id = q.id;
                INSERT INTO backlog_memo SELECT memo.* WHERE v_sample = c_look AND seen.payloads >= c_glance;
            END IF;
        END IF;
        active := memo.active;
        inactive := memo.inactive;
        delayed := memo.delayed;
        bytes := memo.bytes;
        RETURN NEXT;
    END LOOP;
END $$;

-- Queues, or topics, with the queues that hold their messages: for a topic, the outboxes of its subscriptions.
CREATE OR REPLACE FUNCTION resources_of(p_account bigint, p_kind text)
RETURNS TABLE (account_id bigint, account text, name text, queues bigint[]) LANGUAGE sql STABLE AS $$
    SELECT a.id, a.name, q.name, ARRAY[q.id] FROM account a JOIN queue q ON q.account_id = a.id
    WHERE p_kind = 'QUEUE' AND (p_account IS NULL OR a.id = p_account) AND q.outbox_of IS NULL
    UNION ALL
    SELECT a.id, a.name, t.name,
           ARRAY(SELECT q.id FROM subscription s JOIN queue q ON q.outbox_of = s.id WHERE s.topic_id = t.id)
    FROM account a JOIN topic t ON t.account_id = a.id
    WHERE p_kind = 'TOPIC' AND (p_account IS NULL OR a.id = p_account)
$$;

-- A page of queues or topics, by account and name, each with the calls of its last p_seconds and its backlog.
-- p_names, unless null, are the only names to list.
CREATE OR REPLACE FUNCTION resource_usage(p_account bigint, p_kind text, p_seconds integer, p_prefix text,
                                          p_names text[], p_from_account text, p_from_name text, p_limit integer)
RETURNS TABLE (account text, name text, passed bigint, units bigint, refused bigint, active bigint, inactive bigint,
               delayed bigint, bytes bigint, oldest_age_ms bigint, exact boolean)
LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan SET jit = off
-- Statistics know nothing of these functions' results, and a nested loop over them would take quadratic time.
SET enable_nestloop = off AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY
    WITH page AS MATERIALIZED (
        SELECT * FROM resources_of(p_account, p_kind)
        WHERE starts_with(name, p_prefix) AND (p_names IS NULL OR name = ANY (p_names))
          AND (account COLLATE "C", name COLLATE "C") >= (p_from_account, p_from_name)
        ORDER BY account COLLATE "C", name COLLATE "C" LIMIT p_limit),
    holder AS MATERIALIZED (SELECT account_id, name, unnest(queues) AS queue_id FROM page),
    held AS (
        SELECT account_id, name, sum(active) AS active, sum(inactive) AS inactive, sum(delayed) AS delayed,
               sum(bytes) AS bytes, max(oldest_age_ms) AS oldest_age_ms, bool_and(exact) AS exact
        FROM holder JOIN backlogs(ARRAY(SELECT queue_id FROM holder)) USING (queue_id) GROUP BY 1, 2)
    SELECT account, name, coalesce(passed, 0), coalesce(units, 0), coalesce(refused, 0), coalesce(active, 0)::bigint,
           coalesce(inactive, 0)::bigint, coalesce(delayed, 0)::bigint, coalesce(bytes, 0)::bigint, oldest_age_ms,
           coalesce(exact, true)
    FROM page LEFT JOIN held USING (account_id, name)
    LEFT JOIN recent_activity(p_account, p_kind, p_seconds) USING (account_id, name)
    ORDER BY account COLLATE "C", name COLLATE "C";
END $$;
