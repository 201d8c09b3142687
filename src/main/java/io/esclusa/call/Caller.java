package io.esclusa.call;

/** Who is calling, once authenticated. */
public record Caller(long accountId, String account, String accessKeyId) {
    /** No key can have this id. */
    private static final String OPERATOR = "(operator)";

    /** The operator, acting for an account. No gate judges such a call, so it works while the account is refused. */
    public static Caller operatorFor(long accountId, String account) {
        return new Caller(accountId, account, OPERATOR);
    }

    public boolean isOperator() {
        return accessKeyId.equals(OPERATOR);
    }
}
