package dev.colonnade.scheduler.lower;

/**
 * Compares and chooses among longs and doubles with masks of ints alone. A 128-bit vector holds only two of them, and
 * on x86 the JIT has no masks of two lanes.
 */
public final class WideMasks {
    private WideMasks() {}

    public static long select(int mask, long then, long otherwise) {
        return otherwise ^ ((then ^ otherwise) & -(long) mask);
    }

    public static double select(int mask, double then, double otherwise) {
        return Double.longBitsToDouble(
                select(mask, Double.doubleToRawLongBits(then), Double.doubleToRawLongBits(otherwise)));
    }

    public static boolean eq(long a, long b) {
        return ((int) (a ^ b) | (int) ((a ^ b) >>> 32)) == 0;
    }

    /** The sign of the difference, put right where the subtraction overflows. */
    public static boolean lt(long a, long b) {
        long difference = a - b;
        return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> 32) < 0;
    }

    public static boolean eq(double a, double b) {
        return difference(a, b) == 0 || areOneInfinity(a, b);
    }

    public static boolean lt(double a, double b) {
        return difference(a, b) < 0;
    }

    public static boolean le(double a, double b) {
        return difference(a, b) <= 0 || areOneInfinity(a, b);
    }

    /** Scaled so that even the least difference keeps its sign as a float. */
    private static float difference(double a, double b) {
        return (float) ((a - b) * 0x1p1023);
    }

    /** Their difference is NaN. Any other numbers with the same bits are equal too, so only NaN itself is ruled out. */
    private static boolean areOneInfinity(double a, double b) {
        return eq(Double.doubleToRawLongBits(a), Double.doubleToRawLongBits(b)) && !Float.isNaN((float) a);
    }
}
