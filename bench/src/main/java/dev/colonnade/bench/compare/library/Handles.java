package dev.colonnade.bench.compare.library;

/** Swaps in the arrays of handles that are not objects. */
final class Handles {
    private Handles() {}

    static void swap(int[] handles, int first, int second) {
        int held = handles[first];
        handles[first] = handles[second];
        handles[second] = held;
    }

    static void swap(long[] handles, int first, int second) {
        long held = handles[first];
        handles[first] = handles[second];
        handles[second] = held;
    }
}
