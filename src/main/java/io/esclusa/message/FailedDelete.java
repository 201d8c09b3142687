package io.esclusa.message;

import io.esclusa.error.ApiException;

/** A receipt of a batch that deleted nothing, and why. */
public record FailedDelete(String receiptHandle, ApiException error) {}
