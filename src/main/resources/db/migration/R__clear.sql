-- Bounded steps of emptying a queue. Each works on the payloads from p_from up to p_below, which a first step leaves
-- null: it then means all that was sent until now, so that the work ends however fast messages arrive. `next_from` is
-- null once the end is reached, and `receivers` are the queues that got messages.

CREATE OR REPLACE FUNCTION purge_step(p_queue bigint, p_from bigint, p_below bigint,
                                      OUT messages bigint, OUT next_from bigint, OUT below bigint, OUT receivers bigint[])
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM pin_plans();
    below := least(p_below, (now_ms() + 1) << 20);
    receivers := '{}';
    messages := coalesce(remove_payloads(p_queue, below), 0);
    SELECT id INTO next_from FROM payload WHERE queue_id = p_queue AND id >= p_from AND id < below ORDER BY id LIMIT 1;
    DELETE FROM census WHERE queue_id = p_queue;
END $$;

-- Moves the dead letters that are ready to be received back to where they came from, if that still exists. They are
-- sent anew: with their old send time, their queue's retention might end them on arrival.
CREATE OR REPLACE FUNCTION redrive_step(p_queue bigint, p_from bigint, p_below bigint,
                                        OUT messages bigint, OUT next_from bigint, OUT below bigint, OUT receivers bigint[])
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    c_max_payloads constant integer := 64;
    v_now          bigint := begin_write();
    v_seen         integer := 0;
    v_letter       record;
    v_origin       queue;
    q              queue;
    p              part;
BEGIN
    PERFORM pin_plans();
    below := least(p_below, (v_now + 1) << 20);
    receivers := '{}';
    messages := 0;
    SELECT * INTO q FROM queue WHERE id = p_queue;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    p_from := greatest(p_from, oldest_payload_id(q.retention_seconds, v_now));
    FOR v_letter IN SELECT id, dead_from FROM payload WHERE queue_id = p_queue AND id >= p_from AND id < below
                    ORDER BY id LIMIT c_max_payloads + 1
    LOOP
        IF v_seen = c_max_payloads THEN
            next_from := v_letter.id;
            RETURN;
        END IF;
        v_seen := v_seen + 1;
        SELECT * INTO v_origin FROM queue WHERE account_id = q.account_id AND name = v_letter.dead_from COLLATE "C";
        CONTINUE WHEN NOT FOUND;
        FOR p IN SELECT * FROM part WHERE queue_id = p_queue AND payload_id = v_letter.id AND visible_at <= v_now
                 FOR UPDATE SKIP LOCKED
        LOOP
            CONTINUE WHEN NOT move_part(p, v_origin, NULL, v_now, v_now);
            messages := messages + message_count(p.mask);
            receivers := array_remove(receivers, v_origin.id) || v_origin.id;
        END LOOP;
    END LOOP;
END $$;
