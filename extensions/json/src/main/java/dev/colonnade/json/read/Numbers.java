package dev.colonnade.json.read;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.json.SceneError;
import dev.colonnade.json.text.Node;
import dev.colonnade.json.text.Node.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a number as a primitive type that keeps every digit that was written. */
final class Numbers {
    private static final Pattern HEXADECIMAL = Pattern.compile("0[xX]\\p{XDigit}{1,16}");
    private static final Map<String, Double> NOT_FINITE = Map.of(
            "NaN", Double.NaN,
            "Infinity", Double.POSITIVE_INFINITY,
            "+Infinity", Double.POSITIVE_INFINITY,
            "-Infinity", Double.NEGATIVE_INFINITY);

    private Numbers() {}

    static Object read(Node node, Class<?> type) {
        if (type == byte.class) {
            return (byte) whole(node, type, Byte.SIZE);
        }
        if (type == short.class) {
            return (short) whole(node, type, Short.SIZE);
        }
        if (type == int.class) {
            return (int) whole(node, type, Integer.SIZE);
        }
        if (type == long.class) {
            return whole(node, type, Long.SIZE);
        }
        if (type == float.class) {
            return (float) floating(node, type);
        }
        return floating(node, type);
    }

    /** Hexadecimal digits give the bits, as they do in Java, so that a colour fits an int. */
    private static long whole(Node node, Class<?> type, int bits) {
        String text = textOf(node);
        long max = Long.MAX_VALUE >> (Long.SIZE - bits);
        String remedy = "Write a whole number from " + ~max + " to " + max + ".";
        if (HEXADECIMAL.matcher(text).matches()) {
            BigInteger pattern = new BigInteger(text.substring(2), 16);
            if (pattern.bitLength() > bits) {
                throw misfit(node, type, remedy);
            }
            return pattern.longValue();
        }
        try {
            long value = new BigDecimal(node.text(Kind.NUMBER)).longValueExact();
            if (value < ~max || value > max) {
                throw misfit(node, type, remedy);
            }
            return value;
        } catch (ArithmeticException | NumberFormatException _) {
            throw misfit(node, type, remedy);
        }
    }

    /** A decimal such as 0.1 is no binary fraction. It fits if the nearest one, printed to as many digits, reads the same. */
    private static double floating(Node node, Class<?> type) {
        Double special = NOT_FINITE.get(textOf(node));
        if (special != null) {
            return special;
        }
        String text = node.text(Kind.NUMBER);
        try {
            BigDecimal written = new BigDecimal(text).stripTrailingZeros();
            double nearest = type == float.class ? Float.parseFloat(text) : Double.parseDouble(text);
            String shortest = type == float.class ? Float.toString((float) nearest) : Double.toString(nearest);
            MathContext digits = new MathContext(written.precision(), RoundingMode.HALF_EVEN);
            if (Double.isFinite(nearest)
                    && (new BigDecimal(shortest).compareTo(written) == 0
                            || new BigDecimal(nearest).round(digits).compareTo(written) == 0
                            || BigDecimal.valueOf(nearest).compareTo(written) == 0)) {
                return nearest;
            }
            throw misfit(node, type, "The nearest is " + shortest + ": write that, if it will do.");
        } catch (ArithmeticException | NumberFormatException _) {
            throw misfit(node, type, "Write a decimal number within its range.");
        }
    }

    private static String textOf(Node node) {
        return node.is(Kind.STRING) ? node.string() : node.text(Kind.NUMBER);
    }

    private static ColonnadeException misfit(Node node, Class<?> type, String remedy) {
        return node.fault(SceneError.BAD_VALUE, "The type " + type + " cannot hold " + node + ".", remedy);
    }
}
