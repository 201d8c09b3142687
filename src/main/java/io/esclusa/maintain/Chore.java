package io.esclusa.maintain;

import io.vertx.core.Future;

/** One kind of housekeeping. It is idempotent, and safe to run on several instances at once. */
public interface Chore {

    /** Does what is due, but starts nothing new after the deadline, which is on the loop's clock. */
    Future<Maintenance.Report> run(long deadlineMillis);
}
