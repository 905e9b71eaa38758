package dev.colonnade.scheduler.lower;

/**
 * {@code (float) Math.sin(x)} and its like, with the same bits. Each estimates the true value in doubles, to within
 * {@link #ERROR}. The JDK's own result is far nearer, so if both ends of that range round to one float, it is the answer.
 * The few rows for which they do not, and those with an extreme argument, call the JDK.
 */
public final class FloatFunctions {
    private static final double ERROR = 0x1p-42;

    /** Adding this rounds a number to a whole one, which then stands in the sum's lowest bits. */
    private static final double ROUNDER = 0x1.8p52;

    // The first parts have so few digits that their multiples are exact, for arguments up to the limit.
    private static final double PI_1 = 0x1.921fb544p1;
    private static final double PI_2 = 0x1.0b4611a4p-33;
    private static final double PI_3 = 0x1.13198a2e03707p-64;
    private static final double LARGEST_ANGLE = 0x1p21;
    private static final double LN2_1 = 0x1.62e42feep-1;
    private static final double LN2_2 = 0x1.a39ef35793c76p-33;

    private static final long ROOT_OF_A_HALF = 0x3FE6_A09E_667F_3BCDL;

    private FloatFunctions() {}

    public static float sin(double x, boolean strict) {
        double halfTurns = x * (1 / Math.PI) + ROUNDER;
        double sine = sineOfRest(x, halfTurns - ROUNDER, halfTurns);
        return isSure(sine, x) ? (float) sine : (float) (strict ? StrictMath.sin(x) : Math.sin(x));
    }

    public static float cos(double x, boolean strict) {
        double halfTurns = (x * (1 / Math.PI) + 0.5) + ROUNDER;
        double cosine = sineOfRest(x, (halfTurns - ROUNDER) - 0.5, halfTurns);
        return isSure(cosine, x) ? (float) cosine : (float) (strict ? StrictMath.cos(x) : Math.cos(x));
    }

    public static float exp(double x, boolean strict) {
        // Beyond these the result is 0 or infinite as a float anyway.
        double bounded = x < -150 ? -150 : x > 150 ? 150 : x;
        double doublings = bounded * (1 / (LN2_1 + LN2_2)) + ROUNDER;
        double whole = doublings - ROUNDER;
        double r = (bounded - whole * LN2_1) - whole * LN2_2;
        double tail = 1 / 720.0
                + r
                        * (1 / 5040.0
                                + r * (1 / 40320.0 + r * (1 / 362880.0 + r * (1 / 3628800.0 + r * (1 / 39916800.0)))));
        double series = 1 + r * (1 + r * (1 / 2.0 + r * (1 / 6.0 + r * (1 / 24.0 + r * (1 / 120.0 + r * tail)))));
        double power = series * Double.longBitsToDouble((Double.doubleToRawLongBits(doublings) + 1023) << 52);
        return roundsAlike(power, power * ERROR) ? (float) power : (float) (strict ? StrictMath.exp(x) : Math.exp(x));
    }

    public static float log(double x, boolean strict) {
        long bits = Double.doubleToRawLongBits(x);
        long exponent = (bits - ROOT_OF_A_HALF) >> 52;
        double nearOne = Double.longBitsToDouble(bits - (exponent << 52));
        double s = (nearOne - 1) / (nearOne + 1);
        double z = s * s;
        double series = 2
                + z
                        * (2 / 3.0
                                + z
                                        * (2 / 5.0
                                                + z
                                                        * (2 / 7.0
                                                                + z
                                                                        * (2 / 9.0
                                                                                + z
                                                                                        * (2 / 11.0
                                                                                                + z
                                                                                                        * (2 / 13.0
                                                                                                                + z
                                                                                                                        * (2
                                                                                                                                / 15.0)))))));
        double logarithm = (int) exponent * (LN2_1 + LN2_2) + s * series;
        return x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE && roundsAlike(logarithm, logarithm * ERROR)
                ? (float) logarithm
                : (float) (strict ? StrictMath.log(x) : Math.log(x));
    }

    /** Returns the sine of what a multiple of pi leaves of an angle, negated if a rounded number is odd. */
    private static double sineOfRest(double x, double multiple, double rounded) {
        double r = ((x - multiple * PI_1) - multiple * PI_2) - multiple * PI_3;
        double z = r * r;
        // In pairs of terms, which do not wait for each other.
        double z2 = z * z;
        double low = (1 - z * (1 / 6.0)) + z2 * (1 / 120.0 - z * (1 / 5040.0));
        double middle = (1 / 362880.0 - z * (1 / 39916800.0)) + z2 * (1 / 6227020800.0 - z * (1 / 1307674368000.0));
        double z4 = z2 * z2;
        double sine = r * (low + z4 * (middle + z4 * (1 / 355687428096000.0)));
        return Double.longBitsToDouble(Double.doubleToRawLongBits(sine) ^ (Double.doubleToRawLongBits(rounded) << 63));
    }

    /** Near a zero of the sine, the error of taking multiples of pi away outweighs that of the series. */
    private static boolean isSure(double sine, double angle) {
        double size = Math.abs(angle);
        return size < LARGEST_ANGLE && roundsAlike(sine, Math.abs(sine) * ERROR + size * 0x1p-100);
    }

    private static boolean roundsAlike(double estimate, double error) {
        return (float) (estimate - error) == (float) (estimate + error);
    }
}
