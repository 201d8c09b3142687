-- One row without a rule if the version is still $1 or no rule is on; no row if there has never been a rule.
-- A rule takes from its application the owner, and the refusal unless the rule is for another account.
SELECT v.version, r.id, r.name, r.application, r.interface, coalesce(r.account, owner.account) AS account, r.queue,
       r.dry_run, r.qps, r.effect, r.timeout_ms, r.scope,
       coalesce(r.refusal_status, a.refusal_status) AS refusal_status,
       coalesce(r.refusal_content_type, a.refusal_content_type) AS refusal_content_type,
       coalesce(r.refusal_body, a.refusal_body) AS refusal_body
FROM esclusa.flow_version v
LEFT JOIN esclusa.flow_rule r ON v.version <> $1 AND r.enabled
LEFT JOIN esclusa.flow_application owner ON owner.name = r.application
LEFT JOIN esclusa.flow_application a ON a.name = r.application AND coalesce(a.account = r.account, true)
ORDER BY r.name
