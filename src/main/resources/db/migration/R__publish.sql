-- Stores bundles for a topic's subscriptions: bundle i is for p_subscriptions[i], and the other arrays are as send()
-- takes them. Returns the queue that each bundle went to, or null if the topic is no longer at that version.
--
-- A subscribed queue is found by name, in the topic's account. If it is gone, its dead-letter queue takes its place,
-- and if there is none either, the entry is null.
CREATE OR REPLACE FUNCTION publish(p_topic bigint, p_version integer, p_subscriptions bigint[], p_sizes integer[],
                                   p_starts integer[], p_data bytea[])
RETURNS bigint[] LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    t           topic;
    s           subscription;
    q           queue;
    v_now       bigint;
    v_data      bytea;
    v_dead_from text;
    v_queues    bigint[] := '{}';
    v_bundle    integer := 1;
    v_first     integer := 1;
BEGIN
    PERFORM pin_plans();
    SELECT * INTO t FROM topic WHERE id = p_topic AND version = p_version;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    v_now := begin_write();
    FOREACH v_data IN ARRAY p_data LOOP
        SELECT * INTO s FROM subscription WHERE id = p_subscriptions[v_bundle];
        v_dead_from := NULL;
        IF s.endpoint_queue IS NULL THEN
            SELECT * INTO q FROM queue WHERE outbox_of = s.id;
        ELSE
            SELECT * INTO q FROM queue WHERE account_id = t.account_id AND name = s.endpoint_queue;
            IF NOT FOUND THEN
                SELECT * INTO q FROM queue WHERE account_id = t.account_id AND name = s.dead_letter_queue;
                v_dead_from := 'topics/' || t.name || '/subscriptions/' || s.name;
            END IF;
        END IF;
        IF q.id IS NOT NULL THEN
            PERFORM store_bundle(q.id, q.priorities, v_now, v_now + q.delay_seconds * 1000::bigint, 8,
                                 p_starts[v_first : v_first + p_sizes[v_bundle]], v_data, v_dead_from);
        END IF;
        v_queues[v_bundle] := q.id;
        v_first := v_first + p_sizes[v_bundle] + 1;
        v_bundle := v_bundle + 1;
    END LOOP;
    RETURN v_queues;
END $$;
