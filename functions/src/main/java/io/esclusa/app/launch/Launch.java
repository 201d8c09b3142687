package io.esclusa.app.launch;

import io.esclusa.account.MasterKey;

/**
 * What the launcher settled before Quarkus booted.
 *
 * @param credentialsFile the name, in the data directory, of the file for generated credentials
 */
record Launch(Environment environment, DatabaseUrl database, MasterKey masterKey, String credentialsFile) {}
