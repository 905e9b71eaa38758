package dev.colonnade.data;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A component with a field of every kind that a column holds. */
@SuppressWarnings("ArrayRecordComponent") // Arrays are among the kinds.
record Sample(
        boolean flag,
        byte tiny,
        short small,
        int count,
        long big,
        float single,
        double wide,
        char letter,
        Mood mood,
        Point at,
        Entity friend,
        @Nullable String text,
        @Nullable UUID uuid,
        @Nullable LocalDate born,
        @Nullable Double score,
        @Nullable List<String> tags,
        float[] weights) {
    enum Mood {
        CALM,
        VERY_ANGRY
    }

    record Point(float x, float y) {}

    private static final float[] FLOATS = {
        Float.NaN,
        Float.POSITIVE_INFINITY,
        Float.NEGATIVE_INFINITY,
        0f,
        -0f,
        Float.MIN_VALUE,
        Float.MAX_VALUE,
        0.1f,
        7.038531e-26f,
        0x1p-96f,
        1.2345679E+8f
    };
    private static final double[] DOUBLES = {
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        0.0,
        -0.0,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        0.1,
        1.234,
        0x1p60,
        9007199254740994.0
    };
    private static final String[] PIECES = {
        "", " ", "a", "'", "\"", ",", ";", "|", "\t", "\n", "\r", "\r\n", "=1+1", "+", "-", "@", "\\N", "\\", "NULL",
        "\0", "é", "😀", "#", "[", "]", "\uFEFF"
    };

    static Sample random(SplittableRandom random) {
        return new Sample(
                random.nextBoolean(),
                (byte) random.nextInt(),
                (short) random.nextInt(),
                random.nextInt(),
                random.nextLong(),
                single(random),
                random.nextBoolean()
                        ? DOUBLES[random.nextInt(DOUBLES.length)]
                        : Double.longBitsToDouble(random.nextLong() & ~(1L << 52)),
                "a '=\n\0é,\"".charAt(random.nextInt(9)),
                Mood.values()[random.nextInt(2)],
                new Point(single(random), random.nextFloat(1000)),
                Entity.fromLong(random.nextLong()),
                orNull(random, text(random)),
                orNull(random, new UUID(random.nextLong(), random.nextLong())),
                orNull(random, LocalDate.ofEpochDay(random.nextInt(-50_000, 50_000))),
                orNull(random, DOUBLES[random.nextInt(DOUBLES.length)]),
                orNull(
                        random,
                        Stream.generate(() -> orNull(random, text(random)))
                                .limit(random.nextInt(3))
                                .toList()),
                random.nextBoolean() ? new float[0] : new float[] {single(random), single(random)});
    }

    static String text(SplittableRandom random) {
        return Stream.generate(() -> PIECES[random.nextInt(PIECES.length)])
                .limit(random.nextInt(4))
                .collect(Collectors.joining());
    }

    /** Returns the values in a form whose equality compares floats by their bits, and arrays by their elements. */
    List<Object> comparable() {
        List<Object> values = new ArrayList<>(Component.of(Sample.class).valuesOf(this));
        values.set(values.size() - 1, Arrays.toString(weights));
        return values;
    }

    private static float single(SplittableRandom random) {
        return random.nextBoolean() ? FLOATS[random.nextInt(FLOATS.length)] : Float.intBitsToFloat(random.nextInt());
    }

    private static <T> @Nullable T orNull(SplittableRandom random, T value) {
        return random.nextInt(5) == 0 ? null : value;
    }
}
