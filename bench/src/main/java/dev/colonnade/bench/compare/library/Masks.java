package dev.colonnade.bench.compare.library;

/** Choices without branches. A mask is all ones or all zeros. */
final class Masks {
    private Masks() {}

    /** Returns all ones if a number that is not negative is 0. */
    static int zero(int value) {
        return (value - 1) >> 31;
    }

    /** Returns all ones if the sign bit is set. */
    static int negative(float value) {
        return Float.floatToRawIntBits(value) >> 31;
    }

    static int choose(int mask, int ifSet, int ifClear) {
        return ifClear ^ (mask & (ifSet ^ ifClear));
    }

    static float choose(int mask, float ifSet, float ifClear) {
        return Float.intBitsToFloat(choose(mask, Float.floatToRawIntBits(ifSet), Float.floatToRawIntBits(ifClear)));
    }
}
