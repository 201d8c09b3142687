-- An account has few entries, so they are fetched first and then sorted, and no plan walks through everyone else's.
WITH own AS MATERIALIZED (SELECT * FROM esclusa.change WHERE account = $3)
SELECT * FROM own WHERE id <= $1 ORDER BY id DESC LIMIT $2
