package io.esclusa.message;

import io.esclusa.error.ApiException;
import org.jspecify.annotations.Nullable;

/** What became of one message of a batch. */
public sealed interface SendOutcome {

    /** The message is committed. A delayed one has a receipt, with which it can be deleted or released early. */
    record Sent(String messageId, String bodyMd5, @Nullable String receiptHandle) implements SendOutcome {}

    /** The message was not stored. */
    record Rejected(ApiException error) implements SendOutcome {}
}
