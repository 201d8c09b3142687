-- A URL that Esclusa calls often holds a secret, so it is stored sealed. Only the program has the master key: it seals
-- the rows that are there already, and lowers this flag, before it serves.
ALTER TABLE installation ADD has_clear_urls boolean NOT NULL DEFAULT false;
UPDATE installation SET has_clear_urls = sealed_token IS NOT NULL;

ALTER TABLE push_trigger ADD CONSTRAINT url_is_sealed CHECK (url LIKE 'sealed:%') NOT VALID;
ALTER TABLE subscription ADD CONSTRAINT url_is_sealed CHECK (endpoint_queue IS NOT NULL OR endpoint LIKE 'sealed:%') NOT VALID;
ALTER TABLE alert_rule ADD CONSTRAINT url_is_sealed CHECK (webhook LIKE 'sealed:%') NOT VALID;
