-- Stores bundles in one queue, and returns their payload ids; or null if the queue is no longer at that version.
-- p_starts holds each bundle's offsets in turn: p_sizes[i] + 1 of them for bundle i.
CREATE OR REPLACE FUNCTION send(p_queue bigint, p_version integer, p_priorities integer[], p_delays_seconds integer[],
                                p_sizes integer[], p_starts integer[], p_data bytea[])
RETURNS bigint[] LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    v_pinned     text := pin_plans();
    v_priorities integer;
    v_now        bigint;
    v_data       bytea;
    v_ids        bigint[] := '{}';
    v_bundle     integer := 1;
    v_first      integer := 1;
BEGIN
    SELECT priorities INTO v_priorities FROM queue WHERE id = p_queue AND version = p_version;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    v_now := begin_write();
    FOREACH v_data IN ARRAY p_data LOOP
        v_ids[v_bundle] := store_bundle(p_queue, v_priorities, v_now, v_now + p_delays_seconds[v_bundle] * 1000::bigint,
                                        p_priorities[v_bundle], p_starts[v_first : v_first + p_sizes[v_bundle]], v_data,
                                        NULL);
        v_first := v_first + p_sizes[v_bundle] + 1;
        v_bundle := v_bundle + 1;
    END LOOP;
    RETURN v_ids;
END $$;
