-- How many messages deleting a queue loses. The parameters are the account, the name, and where to stop.
SELECT c.active + c.inactive + c.delayed
FROM esclusa.queue q, esclusa.count_messages(q.id, 0, ?3) c
WHERE q.account_id = ?1 AND q.name = ?2
