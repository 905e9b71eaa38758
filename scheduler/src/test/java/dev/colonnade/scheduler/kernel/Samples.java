package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Reduction;
import java.lang.classfile.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The types that generated lambdas work on, and awkward values for any record. */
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
    public record Narrow(float f, int i, boolean z, byte b, short s, char c, Mode m, Vec v) {
        public Narrow with(int other) {
            return new Narrow(f, other, z, b, s, c, m, v);
        }
    }

    public record Wide(double d, long l, Narrow n) {}

    /** Its constructor refuses a few values. */
    public record Ranged(Narrow n) {
        public Ranged {
            if (isRefused(n)) {
                throw new IllegalArgumentException(n.i() + " is unlucky");
            }
        }
    }

    /** Defined with a validator that refuses the same values. */
    public record Vetted(Narrow n) {}

    /** Defined as sparse, and written. */
    public record Scattered(Narrow n) {}

    public record Charge(int level) {}

    /** Has an optional member that is written. */
    public record Charged(Narrow n, Optional<Charge> charge) implements Bundle {}

    /** Every generated lambda's second parameter. */
    public record Peer(Narrow n, double d, long l, Entity to) {}

    /** What lambdas look up on other entities. */
    public record Target(float mass, int rank, long code, Entity next) {}

    public record Boost(float factor, int turns) {}

    /** Defined as sparse, and read. */
    public record Mark(float depth) {}

    public record Extras(Entity self, Optional<Boost> boost, Optional<Mark> mark) implements Bundle {}

    public sealed interface Figure {}

    public record Circle(float radius) implements Figure {}

    public record Box(Vec size) implements Figure {}

    public record Dot() implements Figure {}

    /** The resource that holds divisors, bounds and arrays. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Rules(
            int divisor,
            int low,
            int high,
            long period,
            float limit,
            float[] weights,
            int[] table,
            Vec[] points,
            List<Vec> path,
            Figure figure) {
        /** Returns rules that differ by frame, and with which no check on them fails. */
        static Rules sane(int frame) {
            return new Rules(
                    7 + 9 * frame,
                    -3,
                    40 << frame,
                    1_000_000_000_007L >> (20 * frame),
                    2.5f + frame,
                    frame == 0 ? new float[] {0.5f, -0f, 3, 1e20f} : new float[] {1, -2, 0.1f, 7, Float.MIN_VALUE},
                    new int[] {3, -1, Integer.MIN_VALUE, 10 + frame},
                    new Vec[] {new Vec(1, 2), new Vec(-4, 0.25f), new Vec(frame, -1e9f)},
                    List.of(new Vec(0, frame), new Vec(-1.5f, 8)),
                    frame == 0 ? new Circle(1) : new Box(new Vec(2, 3)));
        }

        /** Returns rules with which every check on them fails. */
        static Rules hostile() {
            return new Rules(0, 1, 0, 0, Float.NaN, new float[0], new int[] {0}, new Vec[0], List.of(), new Dot());
        }

        public Rules withDivisor(int other) {
            return new Rules(other, low, high, period, limit, weights, table, points, path, figure);
        }
    }

    public record Ping(Entity from, float strength, int code) {}

    public record Count(long value) {}

    public record Sum(double value) {}

    public record Last(int value) {}

    public static final Reduction.OfLong<Count> COUNT = Reduction.OfLong.sum(Count.class, Count::new);
    public static final Reduction.OfDouble<Sum> SUM = Reduction.OfDouble.sum(Sum.class, Sum::new);

    /** Its operator does not commute, so it shows the order of the values. */
    public static final Reduction.OfValue<Last> LAST =
            Reduction.OfValue.of(Last.class, new Last(0), (left, right) -> new Last(31 * left.value + right.value));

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

    static boolean isRefused(Narrow value) {
        return value.i() % 251 == 127;
    }

    static Object of(Class<?> type, SplittableRandom random) {
        return of(type, random, () -> Entity.fromLong(whole(random)));
    }

    static Object of(Class<?> type, SplittableRandom random, Supplier<Entity> handles) {
        if (type.isRecord()) {
            Shape shape = Shape.of(type);
            return shape.build(shape.accessors().stream()
                    .map(member -> of(member.getReturnType(), random, handles))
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
            default -> type == Entity.class ? handles.get() : "text";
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
