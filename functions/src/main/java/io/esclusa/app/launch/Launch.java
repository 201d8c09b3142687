package io.esclusa.app.launch;

/** What the launcher settled before Quarkus booted. */
record Launch(Environment environment, DatabaseUrl database, String masterKey) {
    @Override
    public String toString() {
        return "Launch on " + database;
    }
}
