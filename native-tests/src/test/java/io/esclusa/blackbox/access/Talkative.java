package io.esclusa.blackbox.access;

import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Receiver;

/** A server that logs all that it can, and the target of its pushes. They are started at first use, and end with the run. */
final class Talkative {
    static final Receiver RECEIVER = new Receiver();
    static final Database DATABASE = Database.fresh();
    static final Instance SERVER = Receiver.allowed(Launch.on(DATABASE))
            .with("QUARKUS_LOG_LEVEL", "DEBUG")
            .with("ESCLUSA_LOG_REQUESTS", "DEBUG")
            .with("QUARKUS_HTTP_ACCESS_LOG_ENABLED", true)
            .start();

    private Talkative() {}
}
