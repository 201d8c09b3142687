-- Keeps an outbox for just as long as a subscription's endpoint is a URL. Its retention is well above the topic's
-- one day, so that it is the pusher, not the sweep, that ends a message's life, and can make it a dead letter.
CREATE OR REPLACE FUNCTION keep_outbox() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    IF NEW.endpoint_queue IS NOT NULL THEN
        DELETE FROM queue WHERE outbox_of = NEW.id;
    ELSE
        INSERT INTO queue (outbox_of, version, account_id, name, delay_seconds, maximum_message_size, retention_seconds,
                           visibility_seconds, polling_wait_seconds, logging_enabled, max_receive_count, created_at,
                           modified_at)
        SELECT NEW.id, 1, account_id, 'topics/' || name || '/subscriptions/' || NEW.name, 0, 65536, 604800,
               30, 0, false, 0, NEW.created_at, NEW.created_at
        FROM topic WHERE id = NEW.topic_id
        ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER outbox AFTER INSERT OR UPDATE ON subscription FOR EACH ROW EXECUTE FUNCTION keep_outbox();

-- How many pushes wait in a topic's outboxes. A large outbox is answered from its stored count.
CREATE OR REPLACE FUNCTION topic_backlog(p_topic bigint) RETURNS bigint
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    RETURN (SELECT coalesce(sum(coalesce(stored.active + stored.inactive + stored.delayed,
                                         counted.active + counted.inactive + counted.delayed)), 0)
            FROM subscription s JOIN queue q ON q.outbox_of = s.id
            CROSS JOIN count_messages(q.id, 0, 5000) counted
            LEFT JOIN read_census(q.id) stored ON counted.next_from IS NOT NULL
            WHERE s.topic_id = p_topic);
END $$;
