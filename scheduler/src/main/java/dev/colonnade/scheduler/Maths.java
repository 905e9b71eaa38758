package dev.colonnade.scheduler;

/**
 * Elementary functions in plain arithmetic. They give the same bits on every processor and JVM, which {@link Math} does
 * not promise, and an {@code update} that calls them runs wholly as SIMD.
 *
 * <p>Each states its greatest error; an ulp is {@link Math#ulp} of the true result. Zeros, infinities and NaN give
 * what they give in {@code Math}, and a NaN result always has the bits of {@link Float#NaN} or {@link Double#NaN}.
 */
public final class Maths {
    // The lifter inlines all of this, so there are no tables, loops or casts to whole numbers. A value out of range is
    // computed like any other and replaced at the end. The polynomials are minimax fits by the Remez algorithm.

    // Adding one of these rounds a small number to a whole one, and leaves that in the low bits of the sum.
    private static final float FLOAT_ROUNDER = 0x1.8p23f;
    private static final double ROUNDER = 0x1.8p52;

    // The high parts end in zeros, so that their products with an exponent are exact.
    private static final float FLOAT_LN2_HIGH = 0x1.62e4p-1f;
    private static final float FLOAT_LN2_LOW = 0x1.7f7d1cp-20f;
    private static final double LN2_HIGH = 0x1.62e42fefa4p-1;
    private static final double LN2_LOW = -0x1.8432a1b0e2634p-43;

    private static final double LOG2_E = 1.4426950408889634;
    private static final double SQRT_HALF = 0.7071067811865476;
    private static final double TAN_EIGHTH_PI = 0.41421356237309503;

    private Maths() {}

    /**
     * Returns the sine of an angle in radians, within 1.5e-7 for angles up to 100,000 in size. A larger angle adds up to
     * five of its own ulps to the error, and the result is still in [-1, 1].
     */
    public static float sin(float radians) {
        return sine(radians, 0);
    }

    /** Returns the cosine of an angle in radians, with the bounds of {@link #sin(float)}. */
    public static float cos(float radians) {
        return sine(radians, 1);
    }

    /**
     * Returns the sine of an angle in radians, within 2.5e-16 for angles up to 100,000,000 in size. A larger angle adds
     * up to five of its own ulps to the error, and the result is still in [-1, 1].
     */
    public static double sin(double radians) {
        return sine(radians, 0);
    }

    /** Returns the cosine of an angle in radians, with the bounds of {@link #sin(double)}. */
    public static double cos(double radians) {
        return sine(radians, 1);
    }

    /** Returns the angle of the point (x, y) in radians, from -π to π, within 4 ulps. */
    public static float atan2(float y, float x) {
        float across = Math.abs(x);
        float up = Math.abs(y);
        boolean steep = up > across;
        float quotient = (steep ? across : up) / (steep ? up : across);
        float slope = up == across ? (up == 0 ? 0 : 1) : quotient;
        boolean nearDiagonal = slope > (float) TAN_EIGHTH_PI;
        float t = nearDiagonal ? (slope - 1) / (slope + 1) : slope;
        float z = t * t;
        float small = t + t * z * (-0.33332956f + z * (0.1997792f + z * (-0.1387978f + z * 0.08060065f)));
        float inOctant = nearDiagonal ? (float) (Math.PI / 4) + small : small;
        float inQuadrant = steep ? (float) (Math.PI / 2) - inOctant : inOctant;
        float size = Float.floatToRawIntBits(x) < 0 ? (float) Math.PI - inQuadrant : inQuadrant;
        return size >= 0 ? flipped(size, Float.floatToRawIntBits(y)) : Float.NaN;
    }

    /** Returns the angle of the point (x, y) in radians, from -π to π, within 4 ulps. */
    public static double atan2(double y, double x) {
        double across = Math.abs(x);
        double up = Math.abs(y);
        boolean steep = up > across;
        double quotient = (steep ? across : up) / (steep ? up : across);
        double slope = up == across ? (up == 0 ? 0 : 1) : quotient;
        boolean nearDiagonal = slope > TAN_EIGHTH_PI;
        double t = nearDiagonal ? (slope - 1) / (slope + 1) : slope;
        double z = t * t;
        double p = -0.05039794878324475 + z * (0.03807700306261799 + z * -0.01792080375658287);
        p = 0.07692061512768203 + z * (-0.06663118923498694 + z * (0.05847997973443974 + z * p));
        p = -0.14285714280244213 + z * (0.11111110785912874 + z * (-0.0909089782970914 + z * p));
        double small = t + t * z * (-0.333333333333332 + z * (0.1999999999995404 + z * p));
        double inOctant = nearDiagonal ? Math.PI / 4 + small : small;
        double inQuadrant = steep ? Math.PI / 2 - inOctant : inOctant;
        double size = Double.doubleToRawLongBits(x) < 0 ? Math.PI - inQuadrant : inQuadrant;
        return size >= 0 ? flipped(size, Double.doubleToRawLongBits(y)) : Double.NaN;
    }

    /** Returns e to the power x, within 2 ulps. */
    public static float exp(float x) {
        float rounded = x * (float) LOG2_E + FLOAT_ROUNDER;
        float k = rounded - FLOAT_ROUNDER;
        float r = x - k * FLOAT_LN2_HIGH - k * FLOAT_LN2_LOW;
        float p = 0.49999994f + r * (0.1666652f + r * (0.041668396f + r * (0.008368797f + r * 0.0013814424f)));
        int exponent = Float.floatToRawIntBits(rounded) - Float.floatToRawIntBits(FLOAT_ROUNDER);
        // Two factors, because 2^k alone can be out of range where the result is not.
        int half = exponent >> 1;
        float result = (1 + (r + r * r * p)) * floatPowerOfTwo(half) * floatPowerOfTwo(exponent - half);
        return Math.abs(x) <= 104 ? result : x > 0 ? Float.POSITIVE_INFINITY : x < 0 ? 0 : Float.NaN;
    }

    /** Returns e to the power x, within 2 ulps. */
    public static double exp(double x) {
        return expOfSum(x, 0);
    }

    /** Returns the natural logarithm, within 2 ulps. */
    public static float log(float x) {
        boolean subnormal = x < Float.MIN_NORMAL;
        int bits = Float.floatToRawIntBits(subnormal ? x * 0x1p24f : x);
        int exponent = (bits - Float.floatToRawIntBits((float) SQRT_HALF)) >> 23;
        float k = (float) (subnormal ? exponent - 24 : exponent);
        float f = Float.intBitsToFloat(bits - (exponent << 23)) - 1;
        float s = f / (2 + f);
        float z = s * s;
        float p = z * (0.66666776f + z * (0.39977536f + z * 0.29871863f));
        float result = k * FLOAT_LN2_HIGH + (f - (s * (f - p) - k * FLOAT_LN2_LOW));
        return x > 0 ? (x <= Float.MAX_VALUE ? result : x) : x == 0 ? Float.NEGATIVE_INFINITY : Float.NaN;
    }

    /** Returns the natural logarithm, within 2 ulps. */
    public static double log(double x) {
        double k = exponentOf(x);
        double f = fractionOf(x);
        double s = f / (2 + f);
        double z = s * s;
        double p = 0.1818356485971707 + z * (0.1531403600934562 + z * 0.14796103766685123);
        p = 0.2857142874247367 + z * (0.22222198563617854 + z * p);
        p = z * (0.6666666666666734 + z * (0.39999999999414326 + z * p));
        double result = k * LN2_HIGH + (f - (s * (f - p) - k * LN2_LOW));
        return x > 0 ? (x <= Double.MAX_VALUE ? result : x) : x == 0 ? Double.NEGATIVE_INFINITY : Double.NaN;
    }

    /** Returns x to the power y, within 1 ulp. It computes in {@code double}, so it has half as many SIMD lanes. */
    public static float pow(float x, float y) {
        double base = x;
        return (float) signedPower(base, y, exp(y * log(Math.abs(base))));
    }

    /** Returns x to the power y, within 3 ulps. Unlike in {@code Math}, a power of whole numbers need not be exact. */
    public static double pow(double x, double y) {
        return signedPower(x, y, power(Math.abs(x), y));
    }

    // The sine and the cosine of one angle differ only in the last two lines, so the lifter computes the rest once.
    private static float sine(float x, int quarterTurns) {
        float rounded = x * (float) (2 / Math.PI) + FLOAT_ROUNDER;
        float k = rounded - FLOAT_ROUNDER;
        // π/2 in three parts. The first two are short, so that their products are exact.
        float rest = x - k * 0x1.92p0f - k * 0x1.fap-12f - k * 0x1.54442ep-20f;
        // The rest is larger only where neighbouring floats are a good part of a turn apart.
        float r = Math.abs(rest) < 1.5f ? rest : 0;
        float z = r * r;
        float sin = r * (1 + z * (-0.16666654f + z * (0.008332103f + z * -0.00019507277f)));
        float cos = 1 + z * (-0.49999887f + z * (0.041655783f + z * -0.0013590733f));
        int quadrant = Float.floatToRawIntBits(rounded) + quarterTurns;
        return Math.abs(x) <= Float.MAX_VALUE ? flipped((quadrant & 1) == 0 ? sin : cos, quadrant << 30) : Float.NaN;
    }

    private static double sine(double x, int quarterTurns) {
        double rounded = x * (2 / Math.PI) + ROUNDER;
        double k = rounded - ROUNDER;
        double rest = x - k * 0x1.921fb5p0 - k * 0x1.110b46p-26 - k * 0x1.1a62633145c07p-54;
        double r = Math.abs(rest) < 1.5 ? rest : 0;
        double z = r * r;
        double p = 2.755731361697985e-6 + z * (-2.5050747052112775e-8 + z * 1.5896187788775963e-10);
        p = -0.1666666666666663 + z * (0.008333333333322104 + z * (-0.00019841269829577233 + z * p));
        double q = -2.7557313334952715e-7 + z * (2.087560807001768e-9 + z * -1.1354491163817958e-11);
        q = 0.04166666666666649 + z * (-0.0013888888888863881 + z * (2.4801587284993804e-5 + z * q));
        double sin = r * (1 + z * p);
        double cos = 1 + z * (-0.5 + z * q);
        long quadrant = Double.doubleToRawLongBits(rounded) + quarterTurns;
        return Math.abs(x) <= Double.MAX_VALUE ? flipped((quadrant & 1) == 0 ? sin : cos, quadrant << 62) : Double.NaN;
    }

    /** Returns e to the power of a number and a far smaller correction. */
    private static double expOfSum(double x, double correction) {
        double rounded = x * LOG2_E + ROUNDER;
        double k = rounded - ROUNDER;
        double r = (x - k * LN2_HIGH) + (correction - k * LN2_LOW);
        // Estrin's scheme: the processor would wait for each step of one long chain.
        double z = r * r;
        double high = (0.00019841269506100655 + r * 2.4801492997889174e-5)
                + z * (2.7557586603471195e-6 + r * 2.763028748615873e-7 + z * 2.5000051783267105e-8);
        double middle = (0.16666666666666413 + r * 0.041666666666529864)
                + z * (0.008333333333494782 + r * 0.0013888888943718112);
        double p = 0.5000000000000011 + r * (middle + z * z * high);
        long exponent = Double.doubleToRawLongBits(rounded) - Double.doubleToRawLongBits(ROUNDER);
        long half = exponent >> 1;
        double result = (1 + (r + z * p)) * powerOfTwo(half) * powerOfTwo(exponent - half);
        return Math.abs(x) <= 746 ? result : x > 0 ? Double.POSITIVE_INFINITY : x < 0 ? 0 : Double.NaN;
    }

    /**
     * Returns exp(y log x). That multiplies the logarithm's error by up to 745, so it is computed in two parts, to about
     * 63 bits. Its series is 2s + 2s³/3 + …, and s is split so that the two large terms are exact.
     */
    private static double power(double x, double y) {
        double k = exponentOf(x);
        double f = fractionOf(x);
        double fHigh = leadingBits(f, 26);
        double s = f / (2 + f);
        double sHigh = leadingBits(s, 13);
        double sLow = (f - 2 * sHigh - sHigh * fHigh - sHigh * (f - fHigh)) / (2 + f);
        double cube = sHigh * sHigh * sHigh;
        double whole = sHigh + sLow;
        double z = whole * whole;
        double p = 0.13336317379209475 + z * (0.11674819282500085 + z * 0.11989006972732845);
        p = 0.22222222217536608 + z * (0.18181818870298122 + z * (0.1538455687207711 + z * p));
        p = 0.3999999999999998 + z * (0.2857142857144511 + z * p);
        // Two thirds is 0x1.555p-1 + 0x1.555…p-15.
        double small = cube * 0x1.5555555555555p-15 + 2.0 / 3 * sLow * (z + whole * sHigh + sHigh * sHigh);
        double first = k * LN2_HIGH + 2 * sHigh;
        double second = first + cube * 0x1.555p-1;
        double roundedOff = (k * LN2_HIGH - first + 2 * sHigh) + (first - second + cube * 0x1.555p-1);
        double low = roundedOff + k * LN2_LOW + small + whole * z * z * p + 2 * sLow;
        double logHigh = leadingBits(second + low, 26);
        double logLow = second - logHigh + low;
        double yHigh = leadingBits(y, 26);
        boolean finite = x > 0 && x <= Double.MAX_VALUE && Math.abs(y) <= Double.MAX_VALUE;
        double product = finite ? yHigh * logHigh : (x - 1) * Double.POSITIVE_INFINITY * y;
        return expOfSum(product, (y - yHigh) * logHigh + y * logLow);
    }

    /** Turns the power of a base's size into the power of the base. */
    private static double signedPower(double x, double y, double size) {
        boolean whole = isWhole(y);
        boolean undefined = x < 0 && x >= -Double.MAX_VALUE && !whole;
        double signed = whole && !isWhole(y * 0.5) ? flipped(size, Double.doubleToRawLongBits(x)) : size;
        return y == 0 ? 1 : size >= 0 && !undefined ? signed : Double.NaN;
    }

    private static boolean isWhole(double x) {
        double size = Math.abs(x);
        return size >= 0x1p52 || size + 0x1p52 - 0x1p52 == size;
    }

    private static double leadingBits(double x, int count) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) & (-1L << (53 - count)));
    }

    private static float floatPowerOfTwo(int exponent) {
        return Float.intBitsToFloat((exponent + Float.MAX_EXPONENT) << 23);
    }

    private static double powerOfTwo(long exponent) {
        return Double.longBitsToDouble((exponent + Double.MAX_EXPONENT) << 52);
    }

    /** Negates x if the top bit of {@code sign} is set. */
    private static float flipped(float x, int sign) {
        return Float.intBitsToFloat(Float.floatToRawIntBits(x) ^ (sign & Integer.MIN_VALUE));
    }

    private static double flipped(double x, long sign) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) ^ (sign & Long.MIN_VALUE));
    }

    // A positive number is (1 + fraction) × 2^exponent, where 1 + fraction is from √½ up to √2.
    private static double fractionOf(double x) {
        long bits = normalBits(x);
        return Double.longBitsToDouble(bits - (exponentOfBits(bits) << 52)) - 1;
    }

    private static double exponentOf(double x) {
        long rounded = Double.doubleToRawLongBits(ROUNDER) + exponentOfBits(normalBits(x));
        return Double.longBitsToDouble(rounded) - (x < Double.MIN_NORMAL ? ROUNDER + 54 : ROUNDER);
    }

    private static long normalBits(double x) {
        return Double.doubleToRawLongBits(x < Double.MIN_NORMAL ? x * 0x1p54 : x);
    }

    private static long exponentOfBits(long bits) {
        return (bits - Double.doubleToRawLongBits(SQRT_HALF)) >> 52;
    }
}
