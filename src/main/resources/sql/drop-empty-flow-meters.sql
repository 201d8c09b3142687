DELETE FROM esclusa.flow_meter
WHERE (account_id, rule_id, instance) IN (
    SELECT account_id, rule_id, instance FROM esclusa.flow_meter
    WHERE empty_at <= (SELECT esclusa.now_ms())
    LIMIT 10000 FOR UPDATE SKIP LOCKED)
