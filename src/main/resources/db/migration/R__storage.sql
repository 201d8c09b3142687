-- An account's stored bytes are the sizes of its payloads that are within their retention. Sends write nothing for
-- this. Instead a measurement keeps the sums of long runs of payloads, called spans, and removing a payload drops
-- the span that holds it. So the next measurement reads only the payloads that are new, or next to a removed one.

CREATE OR REPLACE FUNCTION forget_span(p_queue bigint, p_payload bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    v_from  bigint;
    v_below bigint;
BEGIN
    SELECT from_id, below_id INTO v_from, v_below FROM esclusa.stored_span
    WHERE queue_id = p_queue AND below_id > p_payload ORDER BY below_id LIMIT 1;
    IF v_from <= p_payload THEN
        DELETE FROM esclusa.stored_span WHERE queue_id = p_queue AND below_id = v_below;
    END IF;
END $$;

CREATE OR REPLACE FUNCTION note_removed_payload() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM esclusa.forget_span(OLD.queue_id, OLD.id);
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER removed AFTER DELETE ON payload FOR EACH ROW EXECUTE FUNCTION note_removed_payload();

-- Sums the payloads from p_from up to p_below, where there is no span, and makes spans of them. It stops early, with
-- `complete` false, once it has put p_max_spanned payloads into spans.
CREATE OR REPLACE FUNCTION measure_gap(p_queue bigint, p_from bigint, p_below bigint, p_min_span integer,
                                       p_max_spanned integer, p_now bigint,
                                       OUT bytes bigint, OUT payloads integer, OUT spanned integer, OUT complete boolean)
LANGUAGE plpgsql AS $$
DECLARE
    c_max_span constant integer := 2000;
    v_count    integer;
    v_bytes    bigint;
    v_last     bigint;
BEGIN
    bytes := 0;
    payloads := 0;
    spanned := 0;
    LOOP
        SELECT count(*), coalesce(sum(size), 0), max(id) INTO v_count, v_bytes, v_last
        FROM (SELECT id, octet_length(data) AS size FROM payload
              WHERE queue_id = p_queue AND id >= p_from AND id < p_below ORDER BY id LIMIT c_max_span) run;
        bytes := bytes + v_bytes;
        payloads := payloads + v_count;
        complete := v_count < c_max_span;
        IF v_count >= p_min_span THEN
            -- A transaction under way now sees no span to drop, and is not seen here. The second sum makes up for it.
            INSERT INTO stored_span (queue_id, from_id, below_id, bytes, recheck_at)
            SELECT id, p_from, CASE WHEN complete THEN p_below ELSE v_last + 1 END, v_bytes, p_now + 10000
            FROM queue WHERE id = p_queue FOR KEY SHARE SKIP LOCKED;
            spanned := spanned + v_count;
        END IF;
        EXIT WHEN complete OR spanned >= p_max_spanned;
        p_from := v_last + 1;
    END LOOP;
END $$;

-- `work` is the number of rows that it read.
CREATE OR REPLACE FUNCTION measure_queue(p_queue bigint, p_oldest bigint, p_max_spanned integer, p_now bigint,
                                         OUT bytes bigint, OUT work integer, OUT spanned integer, OUT complete boolean)
LANGUAGE plpgsql AS $$
DECLARE
    -- Sends still add to the newest payloads, so those go into no span.
    v_young    bigint := (p_now - 1000) << 20;
    v_from     bigint := p_oldest;
    v_rechecks integer := 0;
    s          record;
    gap        record;
BEGIN
    bytes := 0;
    work := 0;
    spanned := 0;
    complete := true;
    FOR s IN SELECT * FROM (SELECT k.from_id, k.below_id, k.bytes, k.recheck_at FROM stored_span k
                            WHERE k.queue_id = p_queue ORDER BY k.below_id) known
             UNION ALL SELECT NULL, NULL, 0, NULL LOOP
        work := work + 1;
        -- Its start has expired, and so its sum is too high.
        IF s.from_id < p_oldest THEN
            DELETE FROM stored_span WHERE queue_id = p_queue AND below_id = s.below_id;
            CONTINUE;
        END IF;
        IF complete AND v_from < coalesce(s.from_id, v_young) THEN
            -- A span starts at a payload, so that it stays whole until that payload expires.
            SELECT id INTO v_from FROM payload
            WHERE queue_id = p_queue AND id >= v_from AND id < coalesce(s.from_id, v_young) ORDER BY id LIMIT 1;
            IF FOUND THEN
                gap := measure_gap(p_queue, v_from, coalesce(s.from_id, v_young),
                                   CASE WHEN s.from_id IS NULL THEN 200 ELSE 1 END, p_max_spanned - spanned, p_now);
                bytes := bytes + gap.bytes;
                work := work + gap.payloads;
                spanned := spanned + gap.spanned;
                complete := complete AND gap.complete;
            END IF;
            v_from := v_young;
        END IF;
        IF s.recheck_at <= p_now AND v_rechecks < 4 THEN
            v_rechecks := v_rechecks + 1;
            SELECT coalesce(sum(octet_length(data)), 0) INTO s.bytes FROM payload
            WHERE queue_id = p_queue AND id >= s.from_id AND id < s.below_id;
            UPDATE stored_span SET bytes = s.bytes, recheck_at = NULL
            WHERE queue_id = p_queue AND below_id = (SELECT below_id FROM stored_span
                                                     WHERE queue_id = p_queue AND below_id = s.below_id
                                                     FOR UPDATE SKIP LOCKED);
        END IF;
        bytes := bytes + s.bytes;
        v_from := coalesce(s.below_id, v_from);
    END LOOP;
    SELECT bytes + coalesce(sum(octet_length(data)), 0), work + count(*) INTO bytes, work FROM payload
    WHERE queue_id = p_queue AND id >= greatest(v_from, v_young);
END $$;

-- What an account stores, and its limit; no row if it does not exist. If `complete` is false, much of the backlog
-- had never been measured: `bytes` is a lower bound, and the next call goes on from there.
--
-- A measurement is reused in proportion to its cost, for half a second at most; or for p_far_ms for each whole
-- gibibyte that it was below the limit, up to ten. Under an old snapshot, it has to step over every removed payload.
CREATE OR REPLACE FUNCTION stored_bytes(p_account bigint, p_default_max bigint, p_far_ms integer)
RETURNS TABLE (bytes bigint, max_bytes bigint, complete boolean) LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_budget integer := 50000;
    v_work   bigint := 0;
    v_now    bigint;
    total    stored_total;
    q        record;
    found_in record;
BEGIN
    PERFORM pin_plans();
    max_bytes := coalesce((SELECT max_stored_bytes FROM quota WHERE account_id = p_account), p_default_max);
    complete := true;
    IF NOT EXISTS (SELECT FROM stored_total WHERE account_id = p_account) THEN
        INSERT INTO stored_total (account_id) SELECT id FROM account WHERE id = p_account FOR KEY SHARE
        ON CONFLICT DO NOTHING;
    END IF;
    -- One measurement of an account at a time, so that its spans never overlap.
    SELECT * INTO total FROM stored_total WHERE account_id = p_account FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    v_now := now_ms();
    IF v_now >= total.measured_at AND v_now < total.measured_at
           + greatest(total.good_for_ms, p_far_ms * least((max_bytes - total.bytes) >> 30, 10)) THEN
        bytes := total.bytes;
        RETURN NEXT;
        RETURN;
    END IF;
    bytes := 0;
    FOR q IN SELECT id, oldest_payload_id(retention_seconds, v_now) AS oldest FROM queue WHERE account_id = p_account LOOP
        CONTINUE WHEN NOT EXISTS (SELECT FROM payload WHERE queue_id = q.id AND id >= q.oldest);
        found_in := measure_queue(q.id, q.oldest, v_budget, v_now);
        bytes := bytes + found_in.bytes;
        v_work := v_work + found_in.work;
        v_budget := v_budget - found_in.spanned;
        complete := complete AND found_in.complete;
    END LOOP;
    IF complete THEN
        UPDATE stored_total
        SET bytes = stored_bytes.bytes, measured_at = v_now, good_for_ms = least(v_work / 1000 * 20, 500)
        WHERE account_id = p_account;
    END IF;
    RETURN NEXT;
END $$;
