package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.library.MutableEveryday.Pull;
import dev.colonnade.bench.compare.workload.Everyday;
import dev.colonnade.bench.compare.workload.EverydayRules;
import dev.colonnade.bench.compare.workload.Rules;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The everyday workloads on plain arrays, where rows never move and so an index serves as a handle. */
final class ArrayEveryday implements Everyday {
    @Override
    public Work trigonometry(int entities) {
        float[] x = positions(entities, 0, Rules.SIDE);
        float[] y = positions(entities, 1, Rules.SIDE);
        float[] heading = column(entities, EverydayRules::heading);
        float[] turnRate = column(entities, EverydayRules::turnRate);
        float[] speed = column(entities, EverydayRules::speed);
        Runnable frame = () -> {
            for (int i = 0; i < x.length; i++) {
                heading[i] += turnRate[i] * Rules.DT;
            }
            for (int i = 0; i < x.length; i++) {
                float distance = speed[i] * Rules.DT;
                x[i] += (float) Math.cos(heading[i]) * distance;
                y[i] += (float) Math.sin(heading[i]) * distance;
            }
        };
        return new Work(frame, () -> digest(x, y));
    }

    @Override
    public Work lookup(int entities) {
        float[] x = positions(entities, 0, Rules.SIDE);
        float[] y = positions(entities, 1, Rules.SIDE);
        float[] vx = velocities(entities, 0);
        float[] vy = velocities(entities, 1);
        int[] target = IntStream.range(0, entities)
                .map(i -> EverydayRules.target(i, entities))
                .toArray();
        Runnable frame = () -> {
            for (int i = 0; i < x.length; i++) {
                float dx = x[target[i]] - x[i];
                float dy = y[target[i]] - y[i];
                float pull = EverydayRules.pull(dx, dy);
                vx[i] += dx * pull;
                vy[i] += dy * pull;
            }
        };
        return new Work(frame, () -> digest(vx, vy));
    }

    /** A new entity overwrites the row of the one that it replaces. */
    @Override
    public Work respawn(int entities) {
        float[] x = positions(entities, 0, Rules.SIDE);
        float[] y = positions(entities, 1, Rules.SIDE);
        int[] life = IntStream.range(0, entities).map(EverydayRules::life).toArray();
        Runnable frame = () -> {
            for (int i = 0; i < life.length; i++) {
                if (--life[i] == 0) {
                    float oldX = x[i];
                    x[i] = y[i];
                    y[i] = oldX;
                    life[i] = EverydayRules.LIFE_SPAN;
                }
            }
        };
        return new Work(frame, () -> digest(x, y) + sum(life));
    }

    @Override
    public Work hierarchy(int entities) {
        float[] localX = positions(entities, 0, Rules.SIDE);
        float[] localY = positions(entities, 1, Rules.SIDE);
        float[] x = new float[entities];
        float[] y = new float[entities];
        int[] parent = IntStream.range(0, entities).map(EverydayRules::parent).toArray();
        Runnable frame = () -> {
            for (int i = 0; i < x.length; i++) {
                localX[i] += Rules.DT;
                localY[i] -= Rules.DT;
            }
            x[0] = localX[0];
            y[0] = localY[0];
            for (int i = 1; i < x.length; i++) {
                x[i] = x[parent[i]] + localX[i];
                y[i] = y[parent[i]] + localY[i];
            }
        };
        return new Work(frame, () -> digest(x, y));
    }

    @Override
    public Work rareQuery(int entities) {
        float[] x = positions(entities, 0, Rules.SIDE);
        int[] burning =
                IntStream.range(0, entities).filter(EverydayRules::burns).toArray();
        int[] damage = new int[burning.length];
        Runnable frame = () -> {
            for (int i = 0; i < burning.length; i++) {
                damage[i] += (int) x[burning[i]];
            }
        };
        return new Work(frame, () -> sum(damage));
    }

    @Override
    public Work neighbours(int entities) {
        int side = EverydayRules.side(entities);
        float[] x = positions(entities, 0, side);
        float[] y = positions(entities, 1, side);
        float[] vx = velocities(entities, 0);
        float[] vy = velocities(entities, 1);
        float[][] totals = new float[4][entities];
        int[] count = new int[entities];
        var sums = new NeighbourSums(entities);
        Runnable frame = () -> {
            for (int i = 0; i < x.length; i++) {
                x[i] = EverydayRules.drift(x[i], vx[i], side);
                y[i] = EverydayRules.drift(y[i], vy[i], side);
                sums.put(i, x[i], y[i], vx[i], vy[i]);
            }
            sums.compute();
            var pull = new Pull();
            for (int i = 0; i < x.length; i++) {
                sums.get(i, pull);
                totals[0][i] = pull.x;
                totals[1][i] = pull.y;
                totals[2][i] = pull.vx;
                totals[3][i] = pull.vy;
                count[i] = pull.count;
            }
        };
        return new Work(frame, () -> digest(totals[0], totals[1]) + digest(totals[2], totals[3]) + sum(count));
    }

    private static float[] positions(int entities, int axis, int side) {
        return column(entities, i -> EverydayRules.position(i, axis, side));
    }

    private static float[] velocities(int entities, int axis) {
        return column(entities, i -> EverydayRules.velocity(i, axis));
    }

    private static float[] column(int entities, IntToDoubleFunction value) {
        float[] column = new float[entities];
        for (int i = 0; i < entities; i++) {
            column[i] = (float) value.applyAsDouble(i);
        }
        return column;
    }

    private static long digest(float[] x, float[] y) {
        return IntStream.range(0, x.length)
                .mapToLong(i -> EverydayRules.digest(x[i], y[i]))
                .sum();
    }

    private static long sum(int[] values) {
        return Arrays.stream(values).asLongStream().sum();
    }
}
