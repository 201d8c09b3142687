package io.esclusa.throttle;

/** The policies that can refuse a call with a 429. */
public enum Policy {
    QUOTA("quota", 1),
    CAPACITY("capacity", 2),
    ABNORMAL_CONSUMPTION("abnormal-consumption", 3),
    FLOW_RULE("flow-rule", 4);

    private final String wireName;
    private final int code;

    Policy(String wireName, int code) {
        this.wireName = wireName;
        this.code = code;
    }

    /** The value of the header {@code x-esclusa-throttle}. */
    public String wireName() {
        return wireName;
    }

    /** The first byte of a refused call's request id. */
    int code() {
        return code;
    }
}
