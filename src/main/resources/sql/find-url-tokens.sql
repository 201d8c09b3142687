SELECT t.digest, t.name, t.function, t.target, t.account_id, a.name AS account
FROM esclusa.url_token t JOIN esclusa.account a ON a.id = t.account_id
WHERE t.digest = ANY ($1)
