package dev.colonnade.scheduler.clock;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;

/**
 * Random numbers as a pure function of a run's key, an entity's key and the draw's index. Everything per entity is
 * straight-line 32-bit arithmetic, which the lifter inlines, so that SIMD lanes compute exactly the same numbers.
 */
public final class Draws {
    private Draws() {}

    /** Returns 32 random bits, given the halves of an entity's key. */
    public static int bits(long key, int entityLow, int entityHigh, int draw) {
        Threefry block = block(key, entityLow, entityHigh, blockOf(draw));
        return pick(draw, block.a(), block.b(), block.c(), block.d());
    }

    public static int bits(long key, long entity, int draw) {
        return bits(key, (int) entity, (int) (entity >>> 32), draw);
    }

    /** Maps random bits to [0, 1). */
    public static float toFloat(int bits) {
        return (bits >>> 8) * 0x1p-24f;
    }

    /** Maps two draws to [0, 1). */
    public static double toDouble(int first, int second) {
        return (first >>> 5) * 0x1p-27 + (second >>> 6) * 0x1p-53;
    }

    /** Maps random bits to [0, bound): the high half of their unsigned product. A long would halve the SIMD lanes. */
    public static int toInt(int bits, int bound) {
        int bitsLow = bits & 0xFFFF;
        int bitsHigh = bits >>> 16;
        int boundLow = bound & 0xFFFF;
        int boundHigh = bound >>> 16;
        int lower = bitsHigh * boundLow + ((bitsLow * boundLow) >>> 16);
        int upper = bitsLow * boundHigh + (lower & 0xFFFF);
        return bitsHigh * boundHigh + (lower >>> 16) + (upper >>> 16);
    }

    public static void checkBound(int bound) {
        if (bound <= 0) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The bound of a random number is " + bound + ".", "Give 1 or more.");
        }
    }

    public static void checkRange(int origin, int bound) {
        if (origin >= bound) {
            throw badRange(origin, bound);
        }
    }

    public static void checkRange(long origin, long bound) {
        if (origin >= bound) {
            throw badRange(origin, bound);
        }
    }

    public static void checkRange(float origin, float bound) {
        if (!(origin < bound && bound - origin <= Float.MAX_VALUE)) {
            throw badRange(origin, bound);
        }
    }

    public static void checkRange(double origin, double bound) {
        if (!(origin < bound && bound - origin <= Double.MAX_VALUE)) {
            throw badRange(origin, bound);
        }
    }

    public static void checkProbability(double probability) {
        if (Double.isNaN(probability)) {
            throw CoreError.INVALID_ARGUMENT.because("A probability is NaN.", "Look for a division of 0 by 0.");
        }
    }

    private static ColonnadeException badRange(Number origin, Number bound) {
        return CoreError.INVALID_ARGUMENT.because(
                "The range of a random number is from " + origin + " up to " + bound + ".",
                "Give an origin below the bound, a finite distance apart.");
    }

    /** Returns the number of the block that holds a draw. Four consecutive draws share one. */
    static int blockOf(int draw) {
        return draw >>> 2;
    }

    static Threefry block(long key, int entityLow, int entityHigh, int number) {
        return new Threefry(entityLow, entityHigh, number, 0).encrypt((int) key, (int) (key >>> 32), 0, 0);
    }

    /** Returns a draw's word of its block. */
    static int pick(int draw, int a, int b, int c, int d) {
        boolean even = (draw & 1) == 0;
        return (draw & 2) == 0 ? (even ? a : b) : (even ? c : d);
    }
}
