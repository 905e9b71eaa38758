package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.Entity;
import java.lang.classfile.TypeKind;
import java.util.SplittableRandom;

/** The components that generated lambdas work on, and awkward values for any record. */
public final class Samples {
    public enum Mode {
        IDLE(0.5f),
        WALK(2),
        RUN(-7);

        public final float pace;

        Mode(float pace) {
            this.pace = pace;
        }
    }

    public record Vec(float x, float y) {
        public Vec plus(Vec other) {
            return new Vec(x + other.x, y + other.y);
        }

        public Vec times(float factor) {
            return new Vec(x * factor, y * factor);
        }
    }

    /** Nothing in it is wider than an int, so loops over it get all the lanes. */
    public record Narrow(float f, int i, boolean z, byte b, short s, char c, Mode m, Vec v) {}

    public record Wide(double d, long l, Narrow n) {}

    private static final double[] REALS = {
        Double.NaN,
        Double.POSITIVE_INFINITY,
        0,
        1,
        0.5,
        1.5,
        Float.MIN_VALUE,
        Float.MIN_NORMAL,
        Float.MAX_VALUE,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        0x1p31,
        0x1p31 - 1,
        0x1p32,
        0x1p48,
        0x1p63,
        0x1p63 - 1024,
        0x1p64
    };

    // The last three round differently to float if they are rounded to double first.
    private static final long[] WHOLES = {
        0,
        1,
        2,
        7,
        31,
        32,
        63,
        64,
        127,
        128,
        255,
        32768,
        Integer.MAX_VALUE,
        1L << 31,
        1L << 32,
        1L << 53,
        Long.MAX_VALUE,
        Long.MIN_VALUE,
        (1L << 60) + (1L << 36) + 1,
        (1L << 60) + (3L << 36) - 1,
        (1L << 53) + (1L << 29) + 1
    };

    private Samples() {}

    static Object of(Class<?> type, SplittableRandom random) {
        if (type.isRecord()) {
            Shape shape = Shape.of(type);
            return shape.build(shape.accessors().stream()
                    .map(member -> of(member.getReturnType(), random))
                    .toArray());
        }
        if (type.isEnum()) {
            return type.getEnumConstants()[random.nextInt(type.getEnumConstants().length)];
        }
        return switch (TypeKind.from(type)) {
            case BOOLEAN -> random.nextBoolean();
            case BYTE -> (byte) whole(random);
            case SHORT -> (short) whole(random);
            case CHAR -> (char) whole(random);
            case INT -> (int) whole(random);
            case LONG -> whole(random);
            case FLOAT -> (float) real(random);
            case DOUBLE -> real(random);
            default -> type == Entity.class ? Entity.fromLong(whole(random)) : "text";
        };
    }

    private static double real(SplittableRandom random) {
        double magnitude = switch (random.nextInt(3)) {
            case 0 -> REALS[random.nextInt(REALS.length)];
            case 1 -> Math.scalb(random.nextDouble(), random.nextInt(70));
            default -> random.nextDouble(10);
        };
        return random.nextBoolean() ? magnitude : -magnitude;
    }

    private static long whole(SplittableRandom random) {
        long magnitude =
                random.nextBoolean() ? WHOLES[random.nextInt(WHOLES.length)] : random.nextLong() >>> random.nextInt(64);
        return random.nextBoolean() ? magnitude : -magnitude;
    }
}
