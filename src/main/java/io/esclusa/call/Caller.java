package io.esclusa.call;

/** Who is calling, once authenticated. */
public record Caller(long accountId, String account, String accessKeyId) {}
