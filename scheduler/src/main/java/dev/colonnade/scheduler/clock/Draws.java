package dev.colonnade.scheduler.clock;

import dev.colonnade.core.CoreError;

/**
 * Random numbers as a pure function of a key, an entity's index and the draw's index. Everything per entity is
 * 32-bit arithmetic, so that SIMD lanes compute exactly the same numbers.
 */
public final class Draws {
    private static final int GOLDEN = 0x9E3779B9;

    private Draws() {}

    /** Returns the part of a system's key that is the same in every step. */
    public static long stream(long seed, String system) {
        long hash = mix(seed);
        for (int i = 0; i < system.length(); i++) {
            hash = mix(hash ^ system.charAt(i));
        }
        return hash;
    }

    /** Returns the key of one run of a system. */
    public static long key(long stream, long step) {
        return mix(stream ^ mix(step));
    }

    /** Returns 32 random bits. */
    public static int bits(long key, int entityIndex, int draw) {
        return scramble(scramble(entityIndex ^ (int) key) + (int) (key >>> 32) + draw * GOLDEN);
    }

    /** Maps random bits to [0, 1). */
    public static float toFloat(int bits) {
        return (bits >>> 8) * 0x1p-24f;
    }

    /** Maps random bits to [0, bound), through doubles because they have a SIMD conversion where longs have none. */
    public static int toInt(int bits, int bound) {
        return (int) ((bits >>> 1) * 0x1p-31 * bound);
    }

    public static int checkBound(int bound) {
        if (bound <= 0) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The bound of a random number is " + bound + ".", "Give 1 or more.");
        }
        return bound;
    }

    // The constants of the MurmurHash3 finaliser.
    private static int scramble(int value) {
        int x = (value ^ (value >>> 16)) * 0x85EBCA6B;
        x = (x ^ (x >>> 13)) * 0xC2B2AE35;
        return x ^ (x >>> 16);
    }

    // The constants of SplitMix64.
    private static long mix(long value) {
        long x = value + 0x9E3779B97F4A7C15L;
        x = (x ^ (x >>> 30)) * 0xBF58476D1CE4E5B9L;
        x = (x ^ (x >>> 27)) * 0x94D049BB133111EBL;
        return x ^ (x >>> 31);
    }
}
