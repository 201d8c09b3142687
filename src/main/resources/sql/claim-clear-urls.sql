-- Of instances that start together, the first gets the URLs, and the others wait for it and get none.
WITH claim AS (UPDATE esclusa.installation SET has_clear_urls = false WHERE has_clear_urls RETURNING id)
SELECT owner, url
FROM claim,
     (SELECT account_id, url FROM esclusa.push_trigger
      UNION SELECT t.account_id, s.endpoint FROM esclusa.subscription s JOIN esclusa.topic t ON t.id = s.topic_id
            WHERE s.endpoint_queue IS NULL
      UNION SELECT $1::bigint, webhook FROM esclusa.alert_rule
      UNION SELECT $1, webhook FROM esclusa.alert
      UNION SELECT $1, webhook FROM esclusa.alert_event) stored (owner, url)
WHERE url NOT LIKE 'sealed:%'
