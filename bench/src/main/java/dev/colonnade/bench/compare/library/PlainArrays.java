package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.JvmLibrary;
import dev.colonnade.bench.compare.workload.Planning;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Status;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** No library: one array for each field, and an index for a handle. It shows what the storage alone allows. */
public final class PlainArrays implements JvmLibrary {
    private static final String NO_ENTITIES = "Plain arrays have no entities to create, change or destroy.";
    private static final int AXES = 3;

    @Override
    public String name() {
        return "float[]";
    }

    @Override
    public String id() {
        return "arrays";
    }

    @Override
    public String version() {
        return "one array for each field";
    }

    @Override
    public Optional<String> whyNot(Workload workload) {
        return switch (workload.plainForm()) {
            case ITERATE_16K, ITERATE_1M, ITERATE_10M, GAME_1_THREAD, READ_FIELD, READ_RECORD, MEMORY, FULL_GC ->
                Optional.empty();
            default -> Optional.of(NO_ENTITIES);
        };
    }

    @Override
    public Swarm swarm(int handles) {
        return new ArraySwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new ArrayGame(entities);
    }

    abstract static class Columns {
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
            return IntStream.range(0, position[0].length)
                    .mapToLong(this::digest)
                    .sum();
        }
    }

    private static final class ArraySwarm extends Columns implements Swarm {
        private final int[] handles;

        ArraySwarm(int count) {
            handles = IntStream.range(0, count).toArray();
        }

        @Override
        public void swap(int first, int second) {
            Handles.swap(handles, first, second);
        }

        @Override
        public long readField() {
            long sum = 0;
            for (int index : handles) {
                sum += Float.floatToRawIntBits(position[0][index]);
            }
            return sum;
        }

        @Override
        public long readRecord() {
            long sum = 0;
            for (int index : handles) {
                sum += digest(index);
            }
            return sum;
        }

        @Override
        public long checksum() {
            return sumOfPositions();
        }

        @Override
        public void spawnWithFive(int count) {
            throw new UnsupportedOperationException(NO_ENTITIES);
        }

        @Override
        public void despawn(int count) {
            throw new UnsupportedOperationException(NO_ENTITIES);
        }

        @Override
        public void tag(int handle, int tag) {
            throw new UnsupportedOperationException(NO_ENTITIES);
        }

        @Override
        public void despawnTagged() {
            throw new UnsupportedOperationException(NO_ENTITIES);
        }

        @Override
        public void addShields() {
            throw new UnsupportedOperationException(NO_ENTITIES);
        }

        @Override
        public void removeShields() {
            throw new UnsupportedOperationException(NO_ENTITIES);
        }
    }

    @SuppressWarnings("EnumOrdinal") // A column of bytes is the array form of an enum.
    private static final class ArrayGame extends Columns implements Trial {
        private static final Status[] STATUSES = Status.values();

        private final int[] dice;
        private final int[] armour;
        private final int[] points;
        private final byte[] status;
        private final PlanColumns plans;
        private final int[] screen = Rules.screen();

        ArrayGame(int entities) {
            spawn(entities);
            dice = IntStream.range(0, entities).map(Rules::dice).toArray();
            armour = IntStream.range(0, entities).map(Rules::armour).toArray();
            points = IntStream.range(0, entities).map(_ -> Rules.FULL_HEALTH).toArray();
            status = new byte[entities];
            plans = new PlanColumns(entities);
        }

        @Override
        public void run() {
            roll();
            steer();
            plans.advance(position[0], position[1], velocity[0], velocity[1]);
            move();
            for (float[] coordinates : position) {
                wrap(coordinates);
            }
            fight();
            age();
            draw();
        }

        private void roll() {
            for (int i = 0; i < dice.length; i++) {
                dice[i] = Rules.roll(dice[i]);
            }
        }

        private void steer() {
            for (int i = 0; i < dice.length; i++) {
                if (Rules.turns(dice[i])) {
                    for (int axis = 0; axis < AXES; axis++) {
                        velocity[axis][i] = Rules.heading(dice[i], axis);
                    }
                }
            }
        }

        private static void wrap(float[] coordinates) {
            for (int i = 0; i < coordinates.length; i++) {
                coordinates[i] = Rules.wrap(coordinates[i]);
            }
        }

        private void fight() {
            for (int i = 0; i < points.length; i++) {
                points[i] = Rules.fight(points[i], STATUSES[status[i]], armour[i], dice[i]);
            }
        }

        private void age() {
            for (int i = 0; i < points.length; i++) {
                var before = STATUSES[status[i]];
                status[i] = (byte) Rules.age(before, points[i]).ordinal();
                points[i] = Rules.heal(before, points[i]);
            }
        }

        private void draw() {
            for (int i = 0; i < status.length; i++) {
                Rules.draw(screen, position[0][i], position[1][i], STATUSES[status[i]]);
            }
        }

        @Override
        public long checksum() {
            return Arrays.hashCode(screen)
                    + sumOfPositions()
                    + Arrays.stream(points).asLongStream().sum()
                    + plans.checksum();
        }
    }

    private static final class PlanColumns {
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

        PlanColumns(int entities) {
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
                if (x[i] > y[i]) {
                    vx[i] = Planning.fast(next(i));
                    vy[i] = Planning.slow(next(i));
                } else {
                    vx[i] = Planning.slow(next(i));
                    vy[i] = Planning.fast(next(i));
                }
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
}
