package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class GridProperties {
    record Place(float x, double y, float z) {}

    record Cargo(byte mark, long weight) {}

    private record Hit(Entity entity, double dx, double dy, double dz, byte mark, long weight) {}

    private static final List<Field> AXES = List.of(
            Component.of(Place.class).floatField("x"),
            Component.of(Place.class).doubleField("y"),
            Component.of(Place.class).floatField("z"));
    private static final ByteField MARK = Component.of(Cargo.class).byteField("mark");
    private static final LongField WEIGHT = Component.of(Cargo.class).longField("weight");
    private static final double MIN = -4;
    private static final double EXTENT = 12;
    private static final double[] CELL_SIZES = {0.25, 0.7, 1, 3, 5, 12, 100};

    @Property(tries = 150, seed = "1")
    void aSearchFindsExactlyWhatBruteForceFinds(@ForAll long seed, @ForAll boolean solid) {
        var random = new SplittableRandom(seed);
        boolean[] wraps = {random.nextBoolean(), random.nextBoolean(), solid && random.nextBoolean()};
        try (var world = World.create()) {
            var builder = Grid.builder(world)
                    .cellSize(CELL_SIZES[random.nextInt(CELL_SIZES.length)])
                    .carry(MARK, WEIGHT);
            for (int axis = 0; axis < (solid ? 3 : 2); axis++) {
                builder = wraps[axis]
                        ? builder.wrappedAxis(AXES.get(axis), MIN, MIN + EXTENT)
                        : builder.axis(AXES.get(axis), MIN, MIN + EXTENT);
            }
            var grid = builder.build();
            for (int round = 0; round < 3; round++) {
                world.select(Query.all()).entities().stream()
                        .filter(_ -> random.nextBoolean())
                        .forEach(world::despawn);
                for (int i = random.nextInt(random.nextInt(40) == 0 ? 6000 : 150); i > 0; i--) {
                    world.spawn(
                            new Place(coordinate(random), coordinate(random), solid ? coordinate(random) : 0),
                            new Cargo((byte) random.nextInt(), random.nextLong()));
                }
                grid.rebuild(world.select(Query.all()));
                for (int search = 0; search < 10; search++) {
                    compareOneSearch(world, grid.cursor(), random, solid, wraps);
                }
            }
        }
    }

    private static void compareOneSearch(
            World world, Neighbours near, SplittableRandom random, boolean solid, boolean[] wraps) {
        double x = coordinate(random);
        double y = coordinate(random);
        double z = solid ? coordinate(random) : 0;
        double[] half = {reach(random), reach(random), reach(random)};
        boolean round = random.nextBoolean();
        var expected = new HashSet<Hit>();
        world.select(Query.all()).forEach(Place.class, Cargo.class, (entity, place, cargo) -> {
            double dx = distance(x, place.x(), wraps[0]);
            double dy = distance(y, place.y(), wraps[1]);
            double dz = distance(z, place.z(), wraps[2]);
            if (Double.isFinite(dx + dy + dz)
                    && (round
                            ? dx * dx + dy * dy + dz * dz <= half[0] * half[0]
                            : dx <= half[0] && dy <= half[1] && dz <= half[2])) {
                expected.add(new Hit(entity, dx, dy, dz, cargo.mark(), cargo.weight()));
            }
        });

        if (round) {
            near = solid ? near.within(x, y, z, half[0]) : near.within(x, y, half[0]);
        } else {
            near = solid ? near.inBox(x, y, z, half[0], half[1], half[2]) : near.inBox(x, y, half[0], half[1]);
        }
        var found = new ArrayList<Hit>();
        while (near.next()) {
            found.add(new Hit(
                    near.entity(),
                    Math.abs(near.dx()),
                    Math.abs(near.dy()),
                    Math.abs(near.dz()),
                    near.get(MARK),
                    near.get(WEIGHT)));
        }
        assertThat(found).hasSameSizeAs(expected);
        assertThat(new HashSet<>(found)).isEqualTo(expected);
    }

    private static double distance(double from, double to, boolean wraps) {
        return Math.abs(wraps ? Math.IEEEremainder(to - from, EXTENT) : to - from);
    }

    /** Often on a cell's border or one step from it, sometimes outside the bounds or not finite; always exact in sums. */
    private static float coordinate(SplittableRandom random) {
        return switch (random.nextInt(30)) {
            case 0 -> Float.NaN;
            case 1 -> random.nextBoolean() ? Float.POSITIVE_INFINITY : Float.NEGATIVE_INFINITY;
            case 2, 3 -> random.nextInt(-1_000_000, 1_000_000);
            case 4, 5, 6, 7 -> random.nextInt(-30, 30);
            case 8, 9, 10, 11, 12 -> random.nextInt(-4, 9) + random.nextInt(-1, 2) * 0x1p-20f;
            default -> random.nextInt(-18, 36) / 4f;
        };
    }

    private static double reach(SplittableRandom random) {
        return random.nextInt(30) == 0
                ? Double.POSITIVE_INFINITY
                : random.nextInt(random.nextBoolean() ? 12 : 60) / 4.0;
    }
}
