SELECT * FROM esclusa.alert_event WHERE ($1::text IS NULL OR account = $1) AND id <= $2 ORDER BY id DESC LIMIT $3
