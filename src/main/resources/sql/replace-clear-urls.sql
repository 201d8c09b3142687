WITH u (owner, clear, sealed) AS (SELECT * FROM unnest($2::bigint[], $3::text[], $4::text[])),
triggers AS (UPDATE esclusa.push_trigger SET url = sealed FROM u WHERE (account_id, url) = (owner, clear)),
subscriptions AS (UPDATE esclusa.subscription SET endpoint = sealed FROM u, esclusa.topic t
                  WHERE t.id = topic_id AND (t.account_id, endpoint) = (owner, clear)),
rules AS (UPDATE esclusa.alert_rule SET webhook = sealed FROM u WHERE ($1::bigint, webhook) = (owner, clear)),
alerts AS (UPDATE esclusa.alert SET webhook = sealed FROM u WHERE ($1, webhook) = (owner, clear))
UPDATE esclusa.alert_event SET webhook = sealed FROM u WHERE ($1, webhook) = (owner, clear)
