package dev.colonnade.scheduler.lift;

import java.math.BigInteger;

/** Pure functions that lifted code calls a row at a time, and never inlines. None throws. */
public final class ScalarFunctions {
    private ScalarFunctions() {}

    public static float remainder(float x, float y) {
        return x % y;
    }

    public static double remainder(double x, double y) {
        return x % y;
    }

    public static long divide(long x, long y) {
        return y == 0 ? 0 : x / y;
    }

    /** Returns the low 64 bits of one more than 2<sup>power</sup> divided by the magnitude of a number. */
    public static long reciprocal(long divisor, int power) {
        BigInteger magnitude = BigInteger.valueOf(divisor).abs().max(BigInteger.ONE);
        return BigInteger.ONE.shiftLeft(power).divide(magnitude).longValue() + 1;
    }
}
