package dev.colonnade.data.read;

import java.math.BigDecimal;
import java.util.stream.IntStream;

/** Decides which numbers a {@code float} holds: those that it equals, or gives back when printed with as many digits. */
final class Floats {
    private static final double[] POWERS = IntStream.rangeClosed(0, 22)
            .mapToDouble(n -> Double.parseDouble("1e" + n))
            .toArray();

    private Floats() {}

    static float narrow(double number, boolean rounding) {
        float nearest = (float) number;
        if (nearest == number || Double.isNaN(number)) {
            return nearest;
        }
        // Enough decimals for six significant digits, or one more; a float needs nine at most.
        int decimals = 5 - Math.floorDiv(3 * Math.getExponent(number), 10);
        boolean isMidway = (Double.doubleToRawLongBits(number) & 0x1FFF_FFFF) == 0x1000_0000;
        if (Float.isFinite(nearest) && decimals + 3 < POWERS.length && !isMidway) {
            boolean fits = rounding;
            for (int i = Math.max(0, decimals - 1); i <= decimals + 3; i++) {
                fits |= Math.rint(nearest * POWERS[i]) / POWERS[i] == number;
            }
            if (fits) {
                return nearest;
            }
        }
        return narrowSlowly(number, rounding);
    }

    /** Starts again from the digits, since rounding to a double and then to a float can miss the nearest float. */
    private static float narrowSlowly(double number, boolean rounding) {
        BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
        float nearest = Float.parseFloat(digits.toString());
        if (Float.isInfinite(nearest) || (nearest == 0 && !rounding)) {
            throw new Conversion.Refusal("is outside the range of a float", "Make the field a double.");
        }
        BigDecimal error = new BigDecimal(nearest).subtract(digits).abs();
        if (rounding
                || Double.parseDouble(Float.toString(nearest)) == number
                || error.add(error).compareTo(digits.ulp()) <= 0) {
            return nearest;
        }
        throw new Conversion.Refusal(
                "has more digits than a float, which would hold " + nearest,
                "Make the field a double, or allow it with rounding().");
    }
}
