UPDATE esclusa.installation SET sealed_token = ?1, generated_key_id = nullif(?2, '') WHERE sealed_token IS NULL
