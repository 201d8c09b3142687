package io.esclusa.bucket;

import java.util.List;

/** One debit of an account's bucket. The SQL function {@code draw_quota} explains the fields. */
record Draw(long accountId, List<Integer> costs, int settling, int ahead, int returned, int spent) {

    /** The bucket's answer. */
    record Grant(int admitted, int settled, int ahead, long ordinaryInMillis, long settlingInMillis) {}
}
