package io.esclusa.throttle;

/**
 * A sum that forgets: each amount fades by e^(-age / memory). Under a steady rate it settles at the amount that one
 * memory's length of time brings.
 */
public final class RecentSum {
    private final double memoryMillis;
    private double sum;
    private long atMillis;

    public RecentSum(long memoryMillis) {
        this.memoryMillis = (double) memoryMillis;
    }

    public void add(long nowMillis, double amount) {
        sum = at(nowMillis) + amount;
    }

    public double at(long nowMillis) {
        if (nowMillis != atMillis && sum != 0) {
            sum *= Math.exp((atMillis - nowMillis) / memoryMillis);
        }
        atMillis = nowMillis;
        return sum;
    }
}
