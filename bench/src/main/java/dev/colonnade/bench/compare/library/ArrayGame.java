package dev.colonnade.bench.compare.library;

import static dev.colonnade.bench.compare.library.Masks.choose;
import static dev.colonnade.bench.compare.library.Masks.negative;
import static dev.colonnade.bench.compare.library.Masks.zero;

import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Status;
import dev.colonnade.bench.compare.workload.Trial;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The game on plain arrays. Masks stand for its unpredictable branches, which also lets the JIT vectorise the loops. */
@SuppressWarnings("EnumOrdinal") // A column of ordinals is the array form of an enum.
final class ArrayGame extends ArrayScene implements Trial {
    private static final int SPAWNING = Status.SPAWNING.ordinal();
    private static final int ALIVE = Status.ALIVE.ordinal();
    private static final int DEAD = Status.DEAD.ordinal();

    private final int[] dice;
    private final int[] armour;
    private final int[] points;
    private final int[] status;
    private final ArrayPlans plans;
    private final int[] screen = Rules.screen();

    ArrayGame(int entities) {
        spawn(entities);
        dice = IntStream.range(0, entities).map(Rules::dice).toArray();
        armour = IntStream.range(0, entities).map(Rules::armour).toArray();
        points = IntStream.range(0, entities).map(_ -> Rules.FULL_HEALTH).toArray();
        status = new int[entities];
        plans = new ArrayPlans(entities);
    }

    @Override
    public void run() {
        roll();
        for (int axis = 0; axis < AXES; axis++) {
            steer(velocity[axis], axis);
        }
        plans.advance(position[0], position[1], velocity[0], velocity[1]);
        move();
        for (float[] coordinates : position) {
            wrap(coordinates);
        }
        fight();
        age();
        draw(position[0], position[1]);
    }

    private void roll() {
        for (int i = 0; i < dice.length; i++) {
            dice[i] = Rules.roll(dice[i]);
        }
    }

    private void steer(float[] speeds, int axis) {
        for (int i = 0; i < dice.length; i++) {
            speeds[i] = choose(zero(dice[i] & 7), Rules.heading(dice[i], axis), speeds[i]);
        }
    }

    private static void wrap(float[] coordinates) {
        for (int i = 0; i < coordinates.length; i++) {
            float c = coordinates[i];
            coordinates[i] = c + (float) ((Rules.SIDE & negative(c)) - (Rules.SIDE & ~negative(c - Rules.SIDE)));
        }
    }

    private void fight() {
        for (int i = 0; i < points.length; i++) {
            int damage = ((dice[i] >>> 3) & 31) - armour[i];
            points[i] -= damage & ~(damage >> 31) & zero(status[i] ^ ALIVE);
        }
    }

    private void age() {
        for (int i = 0; i < points.length; i++) {
            int dead = zero(status[i] ^ DEAD);
            status[i] = choose(dead, SPAWNING, choose((points[i] - 1) >> 31, DEAD, ALIVE));
            points[i] = choose(dead, Rules.FULL_HEALTH, points[i]);
        }
    }

    private void draw(float[] x, float[] y) {
        for (int i = 0; i < status.length; i++) {
            screen[Rules.pixel(x[i], y[i])] += status[i] + 1;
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
