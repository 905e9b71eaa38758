package dev.colonnade.core.spatial;

/** Picks the least of some distances, with a heap whose top is the greatest of those picked so far. */
final class Nearest {
    private int[] heap = new int[0];
    private double[] measures = new double[0];

    /** Leaves at the front of some rising indices those of the {@code k} least distances, least first. */
    void select(int[] indices, double[] measured, int count, int k) {
        if (heap.length < k) {
            heap = new int[k];
        }
        measures = measured;
        System.arraycopy(indices, 0, heap, 0, k);
        for (int i = k / 2 - 1; i >= 0; i--) {
            sink(heap[i], i, k);
        }
        for (int i = k; i < count && k > 0; i++) {
            if (isFurther(heap[0], indices[i])) {
                sink(indices[i], 0, k);
            }
        }
        for (int end = k - 1; end >= 0; end--) {
            indices[end] = heap[0];
            sink(heap[end], 0, end);
        }
    }

    private void sink(int item, int from, int size) {
        int at = from;
        for (int child; (child = 2 * at + 1) < size; at = child) {
            child += child + 1 < size && isFurther(heap[child + 1], heap[child]) ? 1 : 0;
            if (!isFurther(heap[child], item)) {
                break;
            }
            heap[at] = heap[child];
        }
        heap[at] = item;
    }

    private boolean isFurther(int a, int b) {
        double first = measures[CellWalk.MEASURES * a + CellWalk.SQUARE];
        double second = measures[CellWalk.MEASURES * b + CellWalk.SQUARE];
        return first > second || (first == second && a > b);
    }
}
