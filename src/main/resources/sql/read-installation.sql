SELECT schema_digest, sealed_token, generated_key_id, given_key_ids FROM esclusa.installation
