package dev.colonnade.memory;

/** Counts the bytes taken from the system against a limit, since the JVM caps no shared arena. */
final class Budget {
    private final long limit;
    private long used;

    Budget(long limit) {
        this.limit = limit;
    }

    boolean hasLimit() {
        return limit != Long.MAX_VALUE;
    }

    long used() {
        return used;
    }

    long remaining() {
        return limit - used;
    }

    void take(long bytes) {
        used += bytes;
    }

    void giveBack(long bytes) {
        used -= bytes;
    }
}
