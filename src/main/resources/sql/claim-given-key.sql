UPDATE esclusa.installation SET given_key_ids = array_append(given_key_ids, ?1) WHERE ?2 <> ALL (given_key_ids)
