package dev.colonnade.bench.compare.workload;

/**
 * The values and the arithmetic that all libraries share in the game's plan system. It counts frames, and in every tenth
 * draws three numbers from the entity's own xoshiro128** generator, for a new course and new orders.
 */
public final class Planning {
    /** The frames from one plan to the next. All entities plan in the same frame. */
    public static final int PERIOD = 10;

    private Planning() {}

    /** Returns the first value of one of the four words of an entity's generator, which is never 0. */
    public static int seed(int entity, int word) {
        return Rules.roll(Rules.dice(4 * entity + word));
    }

    /** Returns the generator's output, which depends only on its second word. */
    public static int output(int second) {
        return Integer.rotateLeft(second * 5, 7) * 9;
    }

    /** Maps a random number to the range from low to high, both included. */
    public static int between(int random, int low, int high) {
        return low + Integer.remainderUnsigned(random, high - low + 1);
    }

    /** Returns the new velocity along the axis on which the entity is further out. */
    public static float fast(int random) {
        return between(random, -60, 40);
    }

    /** Returns the new velocity along the other axis. */
    public static float slow(int random) {
        return between(random, 0, 20);
    }

    public static double budget(double before, int random) {
        return before * 0.5 + between(random, 1, 100);
    }

    public static short range(int random) {
        return (short) between(random, 50, 1000);
    }

    public static byte tactic(int random) {
        return (byte) between(random, 1, 7);
    }

    /** Returns a number that depends on all of an entity's orders. */
    public static long digest(int frames, int goal, double budget, short range, byte tactic, boolean bold) {
        return frames + 3L * goal + Double.doubleToRawLongBits(budget) + 5L * range + 7L * tactic + (bold ? 11 : 0);
    }

    /** Returns a number that depends on all of a generator's state. */
    public static long digest(int s0, int s1, int s2, int s3) {
        return s0 + 3L * s1 + 5L * s2 + 7L * s3;
    }
}
