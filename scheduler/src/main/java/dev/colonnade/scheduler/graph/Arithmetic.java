package dev.colonnade.scheduler.graph;

import java.lang.classfile.TypeKind;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Computes one node at a time, for constants and for uniform values. Every primitive is held in a {@code long}: whole
 * numbers as themselves, masks as 0 or 1, and floating-point numbers as their raw bits, sign-extended.
 */
public final class Arithmetic {
    private Arithmetic() {}

    /**
     * Returns the result of an operation. Inputs that it does not have are ignored.
     *
     * @param from the kind of the first input
     * @param to the kind of the result
     */
    public static long apply(Op op, TypeKind from, TypeKind to, long a, long b, long c) {
        if (op == Op.SELECT) {
            return a != 0 ? b : c;
        }
        if (op == Op.REINTERPRET) {
            return a;
        }
        if (from == TypeKind.FLOAT && op == Op.FMA) {
            return of(Math.fma(toFloat(a), toFloat(b), toFloat(c)));
        }
        return switch (from) {
            // A double holds twice a float's digits and more, so rounding twice gives what rounding once would.
            case FLOAT -> real(op, to, toFloat(a), toFloat(b), 0);
            case DOUBLE -> real(op, to, toDouble(a), toDouble(b), toDouble(c));
            case LONG -> fromWhole(whole(op, a, b, Long.SIZE), to);
            default -> fromWhole(whole(op, a, b, Integer.SIZE), to);
        };
    }

    /** Returns the result of a pure static method of up to three primitives. */
    public static long call(Method function, long a, long b, long c) {
        Class<?>[] parameters = function.getParameterTypes();
        Object[] arguments = new Object[parameters.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = box(TypeKind.from(parameters[i]), i == 0 ? a : i == 1 ? b : c);
        }
        try {
            return unbox(function.invoke(null, arguments));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public static long of(float value) {
        return Float.floatToRawIntBits(value);
    }

    public static long of(double value) {
        return Double.doubleToRawLongBits(value);
    }

    /** Returns a number, or a mask, as an object. */
    public static Number box(TypeKind kind, long bits) {
        return switch (kind) {
            case FLOAT -> Float.valueOf(toFloat(bits));
            case DOUBLE -> Double.valueOf(toDouble(bits));
            case LONG -> Long.valueOf(bits);
            case SHORT -> Short.valueOf((short) bits);
            default -> Integer.valueOf((int) bits);
        };
    }

    /** Returns the value of a boxed primitive, or 0 for any other object. */
    public static long unbox(@Nullable Object value) {
        // Not a pattern switch, which is slow to link, since this runs in a program's first frame.
        if (value instanceof Float number) {
            return of(number.floatValue());
        }
        if (value instanceof Double number) {
            return of(number.doubleValue());
        }
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        if (value instanceof Character character) {
            return character;
        }
        return value instanceof Boolean flag && flag ? 1 : 0;
    }

    private static float toFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    private static double toDouble(long bits) {
        return Double.longBitsToDouble(bits);
    }

    private static long whole(Op op, long a, long b, int size) {
        int distance = (int) b & (size - 1);
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> b == 0 ? 0 : a / b;
            case REM -> b == 0 ? 0 : a % b;
            case NEG -> -a;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case NOT -> a ^ 1;
            case SHL -> a << distance;
            case SHR -> a >> distance;
            case USHR -> size == Long.SIZE ? a >>> distance : (int) a >>> distance;
            case ROTATE -> size == Long.SIZE ? Long.rotateLeft(a, distance) : Integer.rotateLeft((int) a, distance);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case ABS -> Math.abs(a);
            case EQ -> a == b ? 1 : 0;
            case LT -> a < b ? 1 : 0;
            case LE -> a <= b ? 1 : 0;
            case CONVERT -> a;
            default -> throw new IllegalArgumentException(op.name());
        };
    }

    private static long fromWhole(long value, TypeKind to) {
        return switch (to) {
            case FLOAT -> of((float) value);
            case DOUBLE -> of((double) value);
            case LONG -> value;
            default -> (int) value;
        };
    }

    private static long real(Op op, TypeKind to, double a, double b, double c) {
        double value = switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case NEG -> -a;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case ABS -> Math.abs(a);
            case SQRT -> Math.sqrt(a);
            case FMA -> Math.fma(a, b, c);
            case EQ -> a == b ? 1 : 0;
            case LT -> a < b ? 1 : 0;
            case LE -> a <= b ? 1 : 0;
            case CONVERT -> a;
            default -> throw new IllegalArgumentException(op.name());
        };
        return switch (to) {
            case FLOAT -> of((float) value);
            case DOUBLE -> of(value);
            case LONG -> (long) value;
            default -> (int) value;
        };
    }
}
