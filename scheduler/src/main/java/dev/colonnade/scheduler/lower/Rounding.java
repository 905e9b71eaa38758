package dev.colonnade.scheduler.lower;

/** {@link Math}'s ways to round to a whole number, and the floating-point {@code %}, in plain arithmetic. */
public final class Rounding {
    private Rounding() {}

    /** Adding a number whose last digit is a unit rounds to the nearest, and to even at a tie. */
    public static float rint(float x) {
        float magnitude = Math.abs(x);
        return magnitude < 0x1p23f ? withSign((magnitude + 0x1p23f) - 0x1p23f, x) : x;
    }

    public static double rint(double x) {
        double magnitude = Math.abs(x);
        return magnitude < 0x1p52 ? withSign((magnitude + 0x1p52) - 0x1p52, x) : x;
    }

    public static float floor(float x) {
        float nearest = rint(x);
        return nearest > x ? nearest - 1 : nearest;
    }

    public static double floor(double x) {
        double nearest = rint(x);
        return nearest > x ? nearest - 1 : nearest;
    }

    public static float ceil(float x) {
        return -floor(-x);
    }

    public static double ceil(double x) {
        return -floor(-x);
    }

    public static int round(float x) {
        float below = floor(x);
        return (int) (x - below >= 0.5f ? below + 1 : below);
    }

    public static long round(double x) {
        double below = floor(x);
        return WholeNumbers.toLong(x - below >= 0.5 ? below + 1 : below);
    }

    /**
     * The divisor is cut into two halves of its digits. While the quotient has no more digits than such a half, both
     * products and both differences are exact. The rows with a larger quotient take the real operator.
     */
    public static float remainder(float x, float y) {
        float dividend = Math.abs(x);
        float divisor = Math.abs(y);
        float quotient = (dividend / divisor + 0x1p23f) - 0x1p23f;
        float high = Float.intBitsToFloat(Float.floatToRawIntBits(divisor) & -(1 << 12));
        float whole = dividend < divisor ? 0 : quotient;
        float rest = (dividend - whole * high) - whole * (divisor - high);
        float positive = rest < 0 ? rest + divisor : rest;
        return quotient < 0x1p12f && positive >= 0 && positive < divisor ? withSign(positive, x) : x % y;
    }

    public static double remainder(double x, double y) {
        double dividend = Math.abs(x);
        double divisor = Math.abs(y);
        double quotient = (dividend / divisor + 0x1p52) - 0x1p52;
        double high = Double.longBitsToDouble(Double.doubleToRawLongBits(divisor) & -(1L << 27));
        double whole = dividend < divisor ? 0 : quotient;
        double rest = (dividend - whole * high) - whole * (divisor - high);
        double positive = rest < 0 ? rest + divisor : rest;
        return quotient < 0x1p26 && positive >= 0 && positive < divisor ? withSign(positive, x) : x % y;
    }

    private static float withSign(float magnitude, float sign) {
        return Float.intBitsToFloat(
                Float.floatToRawIntBits(magnitude) | (Float.floatToRawIntBits(sign) & Integer.MIN_VALUE));
    }

    private static double withSign(double magnitude, double sign) {
        return Double.longBitsToDouble(
                Double.doubleToRawLongBits(magnitude) | (Double.doubleToRawLongBits(sign) & Long.MIN_VALUE));
    }
}
