SELECT k.id, k.account_id, k.sealed_secret, a.name
FROM esclusa.access_key k JOIN esclusa.account a ON a.id = k.account_id
WHERE k.id = ANY ($1)
