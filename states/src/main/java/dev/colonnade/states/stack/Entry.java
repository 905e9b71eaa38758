package dev.colonnade.states.stack;

/**
 * A stack entry as one long: a state, a timer, the depth at which it is the top, and the phase of the stack. The timer
 * is the upper bits of a double, because a float that gains a sixtieth of a second at a time drifts within hours.
 *
 * <p>Rounding each sum the same way would drift too, by minutes in a week. So {@link #withTime} is given a dither, which
 * makes it round up in just the share of steps that the lost bits call for. A sum that fits is never changed.
 */
final class Entry {
    static final int MAX_DEPTH = 127;

    /** The phase of a stack that nothing has touched. Its entry is 0. */
    static final int NEW = 0;

    static final int STEADY = 1;
    static final int SUSPENDING = 2;
    static final int LEAVING = 3;

    /** The phase of a stack that was unwound. In place of a timer, it has its entity's generation. */
    static final int REMOVED = 4;

    static final long EMPTY = STEADY;

    private static final int PHASE_MASK = 7;
    private static final int DEPTH_SHIFT = 3;
    private static final int STATE_SHIFT = 10;
    private static final int TIME_SHIFT = 18;
    private static final long TIME_MASK = -1L << TIME_SHIFT;

    private Entry() {}

    static long of(int state, int depth, double time) {
        return withTime((long) state << STATE_SHIFT | (long) depth << DEPTH_SHIFT | STEADY, time, 0);
    }

    static long removed(long handle) {
        return (handle & -1L << 32) | REMOVED;
    }

    static int phase(long entry) {
        return (int) entry & PHASE_MASK;
    }

    static int depth(long entry) {
        return (int) (entry >>> DEPTH_SHIFT) & MAX_DEPTH;
    }

    static int state(long entry) {
        return (int) (entry >>> STATE_SHIFT) & 0xFF;
    }

    static double time(long entry) {
        return Double.longBitsToDouble(entry & TIME_MASK);
    }

    static long withPhase(long entry, int phase) {
        return (entry & ~PHASE_MASK) | phase;
    }

    /** Returns a step's dither. Multiples of the golden ratio spread evenly, over every nth step too. */
    static long dither(long step) {
        return (step * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - TIME_SHIFT);
    }

    static long withTime(long entry, double time, long dither) {
        return (entry & ~TIME_MASK) | ((Double.doubleToRawLongBits(time) + dither) & TIME_MASK);
    }
}
