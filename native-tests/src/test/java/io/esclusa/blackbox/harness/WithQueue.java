package io.esclusa.blackbox.harness;

import org.junit.jupiter.api.BeforeEach;

/** The shared instances, and a new account that has one empty queue with default attributes. */
public abstract class WithQueue extends OnSharedCluster {
    protected static final String QUEUE = "orders";
    protected static final String QUEUE_PATH = "/queues/" + QUEUE;
    protected static final String MESSAGES_PATH = QUEUE_PATH + "/messages";

    @BeforeEach
    protected final void createTheQueue() {
        mns.createQueue(QUEUE);
    }
}
