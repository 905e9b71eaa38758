package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.JvmLibrary;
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
        private final int[] screen = Rules.screen();

        ArrayGame(int entities) {
            spawn(entities);
            dice = IntStream.range(0, entities).map(Rules::dice).toArray();
            armour = IntStream.range(0, entities).map(Rules::armour).toArray();
            points = IntStream.range(0, entities).map(_ -> Rules.FULL_HEALTH).toArray();
            status = new byte[entities];
        }

        @Override
        public void run() {
            roll();
            steer();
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
                    + Arrays.stream(points).asLongStream().sum();
        }
    }
}
