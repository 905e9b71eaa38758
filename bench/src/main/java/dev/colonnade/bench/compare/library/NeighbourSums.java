package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.library.MutableEveryday.Pull;
import dev.colonnade.bench.compare.workload.EverydayRules;
import java.util.Arrays;

/**
 * The neighbour search of the libraries that have none. It copies the entities, sorts them by cell with a counting sort,
 * and adds up their neighbours in that order, so that the candidates are in the cache.
 */
final class NeighbourSums {
    private static final int FIELDS = 4;
    private static final int TOTALS = 5;

    private final int side;
    private final int[] starts;
    private final int[] cells;
    private final int[] ranks;
    private final float[] given;
    private final float[] sorted;
    private final float[] totals;

    NeighbourSums(int entities) {
        side = EverydayRules.side(entities);
        starts = new int[side * side + 1];
        cells = new int[entities];
        ranks = new int[entities];
        given = new float[FIELDS * entities];
        sorted = new float[FIELDS * entities];
        totals = new float[TOTALS * entities];
    }

    void put(int index, float x, float y, float vx, float vy) {
        cells[index] = ((int) y) * side + (int) x;
        given[FIELDS * index] = x;
        given[FIELDS * index + 1] = y;
        given[FIELDS * index + 2] = vx;
        given[FIELDS * index + 3] = vy;
    }

    /** Computes the totals of all that were put. */
    void compute() {
        sort();
        for (int rank = 0; rank < ranks.length; rank++) {
            addUp(rank);
        }
    }

    /** Copies out the totals of the entity that was put at an index. */
    void get(int index, Pull pull) {
        int at = TOTALS * ranks[index];
        pull.x = totals[at];
        pull.y = totals[at + 1];
        pull.vx = totals[at + 2];
        pull.vy = totals[at + 3];
        pull.count = (int) totals[at + 4];
    }

    private void sort() {
        Arrays.fill(starts, 0);
        for (int cell : cells) {
            starts[cell]++;
        }
        for (int cell = 1; cell < starts.length; cell++) {
            starts[cell] += starts[cell - 1];
        }
        for (int i = 0; i < cells.length; i++) {
            ranks[i] = --starts[cells[i]];
        }
        for (int i = 0; i < cells.length; i++) {
            for (int field = 0; field < FIELDS; field++) {
                sorted[FIELDS * ranks[i] + field] = given[FIELDS * i + field];
            }
        }
    }

    private void addUp(int rank) {
        float x = sorted[FIELDS * rank];
        float y = sorted[FIELDS * rank + 1];
        int left = Math.max((int) x - 1, 0);
        int right = Math.min((int) x + 2, side);
        float sumX = 0;
        float sumY = 0;
        float sumVx = 0;
        float sumVy = 0;
        float count = 0;
        for (int line = Math.max((int) y - 1, 0); line < Math.min((int) y + 2, side); line++) {
            int end = FIELDS * starts[line * side + right];
            for (int at = FIELDS * starts[line * side + left]; at < end; at += FIELDS) {
                float dx = sorted[at] - x;
                float dy = sorted[at + 1] - y;
                // A weight of 1 or 0, since a branch here could not be predicted.
                float near = Masks.choose(Masks.negative(1 - dx * dx - dy * dy), 0f, 1f);
                sumX += near * dx;
                sumY += near * dy;
                sumVx += near * sorted[at + 2];
                sumVy += near * sorted[at + 3];
                count += near;
            }
        }
        totals[TOTALS * rank] = sumX;
        totals[TOTALS * rank + 1] = sumY;
        totals[TOTALS * rank + 2] = sumVx;
        totals[TOTALS * rank + 3] = sumVy;
        totals[TOTALS * rank + 4] = count;
    }
}
