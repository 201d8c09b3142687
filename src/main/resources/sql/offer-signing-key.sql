-- Returns the key in force, which is another instance's if that was first.
INSERT INTO esclusa.signing_key AS stored (sealed_private_key, certificate) VALUES ($1, $2)
ON CONFLICT (only_row) DO UPDATE SET certificate = stored.certificate
RETURNING sealed_private_key, certificate
