package io.esclusa.blackbox.faults;

import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import java.util.List;

/** The message calls of one interface, on an account's queue. A list of one makes the single call, and more a batch. */
interface Api {
    String QUEUE = "work";
    int WAIT_SECONDS = 1;

    /** A received message. The answer to a change of visibility has only the last two. */
    record Lease(String body, int dequeueCount, String receiptHandle, long nextVisibleTime) {}

    Request send(List<String> bodies);

    Request receive(int maxMessages);

    Request delete(List<String> handles);

    Request changeVisibility(String handle, int seconds);

    /** Reads the answer to a receive that was let through. */
    List<Lease> received(Reply reply);

    /** Reads the answer to a batch delete that was let through, for the handles that deleted nothing. */
    List<String> notDeleted(Reply reply);

    Lease changed(Reply reply);
}
