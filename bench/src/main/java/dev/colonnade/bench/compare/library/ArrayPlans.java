package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.workload.Planning;
import java.util.stream.IntStream;

/** The game's plan component and its system, on plain arrays. */
final class ArrayPlans {
    private final int[] frames;
    private final int[] goal;
    private final double[] budget;
    private final short[] range;
    private final byte[] tactic;
    private final boolean[] bold;
    private final int[] s0;
    private final int[] s1;
    private final int[] s2;
    private final int[] s3;

    ArrayPlans(int entities) {
        frames = new int[entities];
        goal = new int[entities];
        budget = new double[entities];
        range = new short[entities];
        tactic = new byte[entities];
        bold = new boolean[entities];
        s0 = seeds(entities, 0);
        s1 = seeds(entities, 1);
        s2 = seeds(entities, 2);
        s3 = seeds(entities, 3);
    }

    private static int[] seeds(int entities, int word) {
        return IntStream.range(0, entities).map(i -> Planning.seed(i, word)).toArray();
    }

    void advance(float[] x, float[] y, float[] vx, float[] vy) {
        for (int i = 0; i < frames.length; i++) {
            if (++frames[i] % Planning.PERIOD != 0) {
                continue;
            }
            int first = next(i);
            int second = next(i);
            int further = Masks.negative(y[i] - x[i]);
            vx[i] = Masks.choose(further, Planning.fast(first), Planning.slow(first));
            vy[i] = Masks.choose(further, Planning.slow(second), Planning.fast(second));
            int random = next(i);
            goal[i] = random;
            budget[i] = Planning.budget(budget[i], random);
            range[i] = Planning.range(random);
            tactic[i] = Planning.tactic(random);
            bold[i] = random < 0;
        }
    }

    private int next(int i) {
        int second = s1[i];
        int t2 = s2[i] ^ s0[i];
        int t3 = s3[i] ^ second;
        s0[i] ^= t3;
        s1[i] = second ^ t2;
        s2[i] = t2 ^ (second << 9);
        s3[i] = Integer.rotateLeft(t3, 11);
        return Planning.output(second);
    }

    long checksum() {
        return IntStream.range(0, frames.length)
                .mapToLong(i -> Planning.digest(frames[i], goal[i], budget[i], range[i], tactic[i], bold[i])
                        + Planning.digest(s0[i], s1[i], s2[i], s3[i]))
                .sum();
    }
}
