SELECT * FROM esclusa.alert WHERE $1::text IS NULL OR account = $1
ORDER BY firing DESC, since, rule, account, resource LIMIT 1000
