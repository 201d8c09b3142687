SELECT sealed_private_key, certificate FROM esclusa.signing_key
