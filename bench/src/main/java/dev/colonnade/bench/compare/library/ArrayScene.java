package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.workload.Rules;
import java.util.stream.IntStream;

/** Positions and velocities as plain arrays. */
abstract class ArrayScene {
    static final int AXES = 3;

    final float[][] position = new float[AXES][0];
    final float[][] velocity = new float[AXES][0];

    public final void spawn(int count) {
        for (int axis = 0; axis < AXES; axis++) {
            position[axis] = new float[count];
            velocity[axis] = new float[count];
            for (int i = 0; i < count; i++) {
                position[axis][i] = Rules.position(i, axis);
                velocity[axis][i] = Rules.velocity(i, axis);
            }
        }
    }

    public final void move() {
        move(position[0], position[1], position[2], velocity[0], velocity[1], velocity[2]);
    }

    /** One loop over all six arrays, which is faster than one for each axis. */
    private static void move(float[] x, float[] y, float[] z, float[] vx, float[] vy, float[] vz) {
        for (int i = 0; i < x.length; i++) {
            x[i] += vx[i] * Rules.DT;
            y[i] += vy[i] * Rules.DT;
            z[i] += vz[i] * Rules.DT;
        }
    }

    final long digest(int index) {
        return Rules.digest(position[0][index], position[1][index], position[2][index]);
    }

    final long sumOfPositions() {
        return IntStream.range(0, position[0].length).mapToLong(this::digest).sum();
    }
}
