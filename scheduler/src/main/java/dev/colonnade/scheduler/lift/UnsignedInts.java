package dev.colonnade.scheduler.lift;

/** Inlined in place of {@link Integer}'s methods, which go through longs and so would halve a loop's lanes. */
final class UnsignedInts {
    private UnsignedInts() {}

    static int divideUnsigned(int dividend, int divisor) {
        // Half of the dividend is never negative, and twice its quotient is at most one short.
        int quotient = divisor < 0 ? 0 : ((dividend >>> 1) / divisor) << 1;
        int rest = dividend - quotient * divisor;
        return (rest ^ Integer.MIN_VALUE) >= (divisor ^ Integer.MIN_VALUE) ? quotient + 1 : quotient;
    }

    static int remainderUnsigned(int dividend, int divisor) {
        return dividend - divideUnsigned(dividend, divisor) * divisor;
    }
}
