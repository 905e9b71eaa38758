package dev.colonnade.scheduler.lower;

import dev.colonnade.scheduler.lift.ScalarFunctions;

/** Java's division of whole numbers, and its casts of longs, from operations that common processors have for vectors. */
public final class WholeNumbers {
    private WholeNumbers() {}

    public static long abs(long x) {
        return x < 0 ? -x : x;
    }

    /** Divides by a power of two. */
    public static int shiftTowardsZero(int x, int distance) {
        return (x + ((x >> 31) & ((1 << distance) - 1))) >> distance;
    }

    public static long shiftTowardsZero(long x, int distance) {
        return (x + ((x >> 63) & ((1L << distance) - 1))) >> distance;
    }

    /** Granlund and Montgomery's method: multiply by a scaled reciprocal, found once per run, and keep the high half. */
    public static int divideByUniform(int x, int divisor) {
        long magnitude = Math.abs((long) divisor);
        int log = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros((int) magnitude - 1));
        int reciprocal = (int) ((1L << (31 + log)) / magnitude + 1);
        int quotient = ((x + multiplyHigh(x, reciprocal)) >> (log - 1)) - (x >> 31);
        return (quotient ^ (divisor >> 31)) - (divisor >> 31);
    }

    public static long divideByUniform(long x, long divisor) {
        int log = Math.max(1, Long.SIZE - Long.numberOfLeadingZeros(abs(divisor) - 1));
        long reciprocal = ScalarFunctions.reciprocal(divisor, 63 + log);
        long quotient = ((x + Math.multiplyHigh(x, reciprocal)) >> (log - 1)) - (x >> 63);
        return (quotient ^ (divisor >> 63)) - (divisor >> 63);
    }

    /** A double has digits enough that its quotient never rounds up to a whole number. */
    public static int divide(int x, int divisor) {
        return divisor == -1 ? -x : (int) ((double) x / divisor);
    }

    public static long divide(long x, long divisor) {
        return ScalarFunctions.divide(x, divisor);
    }

    /** Both halves convert exactly, so their sum rounds once, as the cast does. */
    public static double toDouble(long x) {
        return (int) (x >> 32) * 0x1p32 + (((int) x ^ Integer.MIN_VALUE) + 0x1p31);
    }

    /** Folds the bits that a double would round away into one, so that going on to float does not round twice. */
    public static float toFloat(long x) {
        long folded = (x | ((x & 0x7FF) + 0x7FF)) & ~0x7FFL;
        return (float) toDouble((x + (1L << 53)) >>> 54 == 0 ? x : folded);
    }

    /** Peels off three digits that each fit an int. All carry the sign, and NaN gives zeros. */
    public static long toLong(double x) {
        int high = (int) (x * 0x1p-48);
        double rest = x - high * 0x1p48;
        int middle = (int) (rest * 0x1p-24);
        int low = (int) (rest - middle * 0x1p24);
        long sum = ((long) high << 48) + ((long) middle << 24) + low;
        return x >= 0x1p63 ? Long.MAX_VALUE : x <= -0x1p63 ? Long.MIN_VALUE : sum;
    }

    // Long multiplication with two digits of half a lane each.
    private static int multiplyHigh(int x, int y) {
        int carry = ((x & 0xFFFF) * (y & 0xFFFF)) >>> 16;
        int first = (x >> 16) * (y & 0xFFFF) + carry;
        int second = (x & 0xFFFF) * (y >> 16) + (first & 0xFFFF);
        return (x >> 16) * (y >> 16) + (first >> 16) + (second >> 16);
    }
}
