package dev.colonnade.memory;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Adds doubles without rounding, so that their order cannot show. It is a fixed-point number with all 2,098 bits. */
public final class ExactSum {
    private static final int DIGIT_BITS = 32;
    private static final long DIGIT_MASK = (1L << DIGIT_BITS) - 1;
    private static final int DIGITS = 68;

    /** The size of what {@link #write} writes. */
    public static final int BYTES = (DIGITS + 1) * Long.BYTES;

    private static final int FRACTION_BITS = 52;
    private static final int LEAST_EXPONENT = -1074;

    /** A digit has room for 2^31 additions before it must carry. */
    private static final int ADDITIONS_PER_CARRY = 1 << 30;

    private final long[] digits = new long[DIGITS];
    private int additions;

    /** The sum of the infinities and NaNs, whose order does not matter. */
    private double special;

    public void add(double value) {
        if (!Double.isFinite(value)) {
            special += value;
            return;
        }
        long bits = Double.doubleToRawLongBits(value);
        int exponent = (int) (bits >>> FRACTION_BITS) & 0x7FF;
        long significand = (bits & ((1L << FRACTION_BITS) - 1)) | (exponent == 0 ? 0 : 1L << FRACTION_BITS);
        int place = Math.max(exponent - 1, 0);
        int digit = place / DIGIT_BITS;
        int shift = place % DIGIT_BITS;
        long sign = (bits >> 63) | 1;
        long upper = significand >>> (DIGIT_BITS - shift);
        digits[digit] += sign * ((significand << shift) & DIGIT_MASK);
        digits[digit + 1] += sign * (upper & DIGIT_MASK);
        digits[digit + 2] += sign * (upper >>> DIGIT_BITS);
        if (++additions == ADDITIONS_PER_CARRY) {
            carry();
        }
    }

    public void add(ExactSum other) {
        for (int digit = 0; digit < DIGITS; digit++) {
            digits[digit] += other.digits[digit];
        }
        special += other.special;
        carry();
    }

    /** Returns the nearest double. */
    public double value() {
        if (special != 0) {
            return Double.isNaN(special) ? Double.NaN : special;
        }
        BigInteger total = BigInteger.ZERO;
        for (int digit = DIGITS - 1; digit >= 0; digit--) {
            total = total.shiftLeft(DIGIT_BITS).add(BigInteger.valueOf(digits[digit]));
        }
        BigInteger size = total.abs();
        int dropped = Math.max(0, size.bitLength() - (Long.SIZE - 2));
        // The lowest bit says whether anything was dropped, which is all that the rounding needs to know of it.
        long top = size.shiftRight(dropped).longValue() | (dropped > 0 && size.getLowestSetBit() < dropped ? 1 : 0);
        return total.signum() * Math.scalb((double) top, dropped + LEAST_EXPONENT);
    }

    public void write(ByteBuffer out) {
        carry();
        out.putDouble(special);
        for (long digit : digits) {
            out.putLong(digit);
        }
    }

    public static ExactSum read(ByteBuffer in) {
        ExactSum sum = new ExactSum();
        sum.special = in.getDouble();
        for (int digit = 0; digit < DIGITS; digit++) {
            sum.digits[digit] = in.getLong();
        }
        return sum;
    }

    private void carry() {
        for (int digit = 0; digit < DIGITS - 1; digit++) {
            digits[digit + 1] += digits[digit] >> DIGIT_BITS;
            digits[digit] &= DIGIT_MASK;
        }
        additions = 0;
    }
}
