package dev.colonnade.scheduler;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.Neighbourhood;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;

/** Compares a lattice with a map of agents and an array of cells, which are searched by brute force. */
class LatticeProperties {
    enum Kind {
        RED,
        GREEN,
        BLUE
    }

    record At(int x, int y, int z) {}

    record Heat(int level, long total) {}

    record Agent(At at, Kind kind) {}

    private static final Query AGENTS = Query.all().read(At.class, Kind.class);

    @Property(tries = 24, seed = "18", shrinking = ShrinkingMode.OFF)
    void latticeAgreesWithBruteForceAtAnyThreadCountAndAcrossRewinds(@ForAll long seed) {
        assertEquals(play(seed, 1), play(seed, 4));
    }

    private static List<Long> play(long seed, int threads) {
        List<Long> hashes = new ArrayList<>();
        RandomGenerator random = new SplittableRandom(seed);
        Space space = Space.random(random);
        try (Run run = new Run(space, threads);
                Checkpoint checkpoint = Checkpoint.of(run.world)) {
            Model saved = run.model.copy();
            for (int turn = 0; turn < 30; turn++) {
                switch (random.nextInt(12)) {
                    case 0 -> {
                        checkpoint.capture();
                        saved = run.model.copy();
                    }
                    case 1 -> {
                        checkpoint.rewind();
                        run.model = saved.copy();
                    }
                    case 2 -> run.stepBesideARestoredTwin();
                    case 3 -> run.failAStep();
                    case 4, 5 -> run.step();
                    default -> run.edit(random);
                }
                run.check(random);
                hashes.add(Snapshot.hash(run.world));
            }
        }
        return hashes;
    }

    /** The shape, as a user would compute with it. */
    record Space(int axes, List<Integer> sizes, List<Boolean> wraps) {
        static Space random(RandomGenerator random) {
            int axes = random.nextInt(2, 4);
            boolean large = random.nextInt(8) == 0;
            return new Space(
                    axes,
                    List.of(
                            large ? 150 : random.nextInt(1, 9),
                            large ? 30 : random.nextInt(1, 7),
                            axes == 2 ? 1 : random.nextInt(1, large ? 3 : 5)),
                    List.of(random.nextBoolean(), random.nextBoolean(), axes == 3 && random.nextBoolean()));
        }

        int cells() {
            return sizes.get(0) * sizes.get(1) * sizes.get(2);
        }

        Coordinates cell(int number) {
            return new Coordinates(
                    number % sizes.get(0), number / sizes.get(0) % sizes.get(1), number / sizes.get(0) / sizes.get(1));
        }

        int number(int x, int y, int z) {
            return (Math.floorMod(z, sizes.get(2)) * sizes.get(1) + Math.floorMod(y, sizes.get(1))) * sizes.get(0)
                    + Math.floorMod(x, sizes.get(0));
        }

        Coordinates cell(At at) {
            return cell(number(at.x, at.y, at.z));
        }

        At anywhere(RandomGenerator random) {
            return new At(anywhere(0, random), anywhere(1, random), anywhere(2, random));
        }

        int anywhere(int axis, RandomGenerator random) {
            int size = sizes.get(axis);
            return wraps.get(axis) ? random.nextInt(-2 * size, 2 * size) : random.nextInt(size);
        }

        int distance(Coordinates a, Coordinates b, boolean diamond) {
            int dx = gap(0, a.x(), b.x());
            int dy = gap(1, a.y(), b.y());
            int dz = gap(2, a.z(), b.z());
            return diamond ? dx + dy + dz : Math.max(dx, Math.max(dy, dz));
        }

        private int gap(int axis, int a, int b) {
            return wraps.get(axis) ? Math.min(Math.abs(a - b), sizes.get(axis) - Math.abs(a - b)) : Math.abs(a - b);
        }
    }

    private static final class Model {
        final Map<Entity, Agent> agents = new HashMap<>();
        int[] levels = {};

        Model copy() {
            Model copy = new Model();
            copy.agents.putAll(agents);
            copy.levels = levels.clone();
            return copy;
        }
    }

    private static final class Run implements AutoCloseable {
        final World world = World.create();
        final Space space;
        final int threads;
        final Schedule schedule;
        final Lattice lattice;
        Model model = new Model();
        boolean failing;

        Run(Space space, int threads) {
            this.space = space;
            this.threads = threads;
            Lattice.Builder builder = Lattice.builder(world);
            IntField[] position = new IntField[space.axes];
            for (int axis = 0; axis < space.axes; axis++) {
                int size = space.sizes.get(axis);
                builder = space.wraps.get(axis) ? builder.wrappedAxis(size) : builder.axis(size);
                position[axis] = Component.of(At.class).intField("xyz".substring(axis, axis + 1));
            }
            lattice = builder.agents(position)
                    .kinds(Component.of(Kind.class).enumField("value", Kind.class))
                    .cells(Heat.class)
                    .build();
            model.levels = IntStream.range(0, space.cells()).map(i -> i * i).toArray();
            lattice.fill(at -> new Heat(model.levels[space.number(at.x(), at.y(), at.z())], 0));
            schedule = Schedule.builder(world).threads(threads).build();
            addSystems(lattice, space.axes == 3);
            world.define(Agent.class);
            schedule.initialize();
        }

        private void addSystems(Lattice land, boolean deep) {
            schedule.system("hunt").shuffled().forEach(At.class, Kind.class, this::hunt);
            schedule.system("spread")
                    .readsResource(Lattice.class)
                    .update(Heat.class, Coordinates.class, (heat, at, _) -> {
                        int sum = 0;
                        for (int d = -1; d <= 1; d += 2) {
                            if (deep
                                    ? land.contains(at.x(), at.y() + d, at.z() + d)
                                    : land.contains(at.x() + d, at.y() + d)) {
                                sum += (deep
                                                ? land.get(at.x(), at.y() + d, at.z() + d, Heat.class)
                                                : land.get(at.x() + d, at.y() + d, Heat.class))
                                        .level();
                            }
                        }
                        return new Heat(3 * heat.level() + sum, heat.total() + sum);
                    });
        }

        private void hunt(Entity self, At at, Kind kind, Frame frame) {
            assertEquals(new Agent(at, kind), model.agents.get(self), "a removed agent must not act");
            Neighbourhood near = around(at, 1, false);
            assertEquals(expected(cellsAround(at, 1, false, false), null), Set.copyOf(near.agents()));
            if (kind == Kind.RED) {
                near.randomAgent(frame.random()).ifPresent(prey -> {
                    frame.commands().despawn(prey);
                    model.agents.remove(prey);
                });
            }
            Coordinates to = (kind == Kind.GREEN
                            ? lattice.randomEmpty(frame.random())
                            : near.randomCell(frame.random()))
                    .orElse(space.cell(at));
            Agent moved = new Agent(new At(to.x(), to.y(), to.z()), kind);
            frame.set(self, moved.at);
            model.agents.put(self, moved);
            int cell = space.number(to.x(), to.y(), to.z());
            assertEquals(model.levels[cell], heat(to).level());
            frame.set(entity(to), new Heat(++model.levels[cell], 0));
            if (kind == Kind.BLUE && frame.chance(0.3)) {
                frame.commands().spawnLater(born -> model.agents.put(born, moved), moved.at, kind);
            }
            if (failing && frame.chance(0.3)) {
                throw new IllegalStateException("planned");
            }
        }

        void step() {
            schedule.step(1);
            spreadInModel();
        }

        /** The hunt is undone, and the heat still spreads. */
        void failAStep() {
            Model before = model.copy();
            failing = true;
            try {
                schedule.step(1);
            } catch (ColonnadeException e) {
                assertEquals("planned", e.getCause() == null ? "" : e.getCause().getMessage());
                model = before;
            }
            failing = false;
            spreadInModel();
        }

        void stepBesideARestoredTwin() {
            try (Run twin = new Run(space, threads)) {
                Snapshot.of(world).restore(twin.world);
                twin.model = model.copy();
                twin.step();
                step();
                assertEquals(Snapshot.hash(world), Snapshot.hash(twin.world));
            }
        }

        void edit(RandomGenerator random) {
            for (int i = random.nextInt(8); i >= 0; i--) {
                Agent agent =
                        new Agent(space.anywhere(random), List.of(Kind.values()).get(random.nextInt(3)));
                List<Entity> all = world.select(AGENTS).entities();
                Entity some = all.isEmpty() ? Entity.NONE : all.get(random.nextInt(all.size()));
                switch (all.isEmpty() ? 0 : random.nextInt(14)) {
                    case 1, 2 -> {
                        world.set(some, agent.at);
                        world.set(some, agent.kind);
                        model.agents.put(some, agent);
                    }
                    case 3 -> leave(some, () -> world.despawn(some));
                    case 4 -> leave(some, () -> world.remove(some, Kind.class));
                    case 5 -> leave(some, () -> world.set(some, new Disabled()));
                    case 6 -> {
                        world.select(AGENTS).set(agent.at);
                        model.agents.replaceAll((_, old) -> new Agent(agent.at, old.kind));
                    }
                    case 7 ->
                        model.agents.put(
                                Snapshot.of(world, List.of(some))
                                        .importInto(world)
                                        .getFirst(),
                                new Agent(world.get(some, At.class), world.get(some, Kind.class)));
                    case 8 -> world.shrink();
                    // This takes the cell's row out of cell order.
                    case 9 -> world.set(entity(space.cell(agent.at)), agent);
                    default -> model.agents.put(world.spawn(agent.at, agent.kind), agent);
                }
            }
        }

        void check(RandomGenerator random) {
            assertArrayEquals(
                    model.levels,
                    IntStream.range(0, space.cells())
                            .map(i -> heat(space.cell(i)).level())
                            .toArray());
            Set<Coordinates> taken = new HashSet<>();
            model.agents.values().forEach(agent -> taken.add(space.cell(agent.at)));
            assertEquals(space.cells() - taken.size(), lattice.countEmpty());
            Optional<Coordinates> free = lattice.randomEmpty(random);
            assertEquals(taken.size() < space.cells(), free.isPresent() && !taken.contains(free.get()));
            for (int i = 0; i < 3; i++) {
                checkNeighbourhood(random);
            }
        }

        private void checkNeighbourhood(RandomGenerator random) {
            At at = space.anywhere(random);
            int radius = random.nextInt(10) == 0 ? Integer.MAX_VALUE : random.nextInt(space.cells() > 999 ? 70 : 5);
            boolean diamond = random.nextBoolean();
            boolean centre = random.nextBoolean();
            Kind kind = random.nextBoolean() ? null : List.of(Kind.values()).get(random.nextInt(3));
            Neighbourhood near = around(at, radius, diamond);
            near = centre ? near.withCentre() : near;
            near = kind == null ? near : near.only(kind);

            Set<Coordinates> cells = cellsAround(at, radius, diamond, centre);
            List<Coordinates> listed = near.cells();
            assertEquals(cells, new HashSet<>(listed));
            assertEquals(cells.size(), listed.size());
            List<Entity> agents = new ArrayList<>(expected(cells, kind));
            agents.sort(Comparator.<Entity>comparingInt(e -> listed.indexOf(space.cell(world.get(e, At.class))))
                    .thenComparing(e -> world.get(e, Kind.class))
                    .thenComparingInt(Entity::index));
            assertEquals(agents, near.agents());
            assertEquals(agents.size(), near.count());
            assertOneOf(Set.copyOf(agents), near.randomAgent(random));
            assertOneOf(cells, near.randomCell(random));
            agents.forEach(agent -> cells.remove(space.cell(world.get(agent, At.class))));
            assertOneOf(cells, near.randomEmpty(random));
        }

        private static <T> void assertOneOf(Set<T> choices, Optional<T> chosen) {
            assertTrue(chosen.map(choices::contains).orElse(choices.isEmpty()), chosen::toString);
        }

        private void leave(Entity agent, Runnable change) {
            change.run();
            model.agents.remove(agent);
        }

        private void spreadInModel() {
            int[] old = model.levels.clone();
            for (int i = 0; i < old.length; i++) {
                Coordinates at = space.cell(i);
                model.levels[i] *= 3;
                for (int d = -1; d <= 1; d += 2) {
                    int[] to = space.axes == 3
                            ? new int[] {at.x(), at.y() + d, at.z() + d}
                            : new int[] {at.x() + d, at.y() + d, 0};
                    if (IntStream.range(0, 3)
                            .allMatch(a -> space.wraps.get(a) || (to[a] >= 0 && to[a] < space.sizes.get(a)))) {
                        model.levels[i] += old[space.number(to[0], to[1], to[2])];
                    }
                }
            }
        }

        private Set<Coordinates> cellsAround(At at, int radius, boolean diamond, boolean centre) {
            Set<Coordinates> cells = new HashSet<>();
            Coordinates middle = space.cell(at);
            for (int i = 0; i < space.cells(); i++) {
                int distance = space.distance(middle, space.cell(i), diamond);
                if (distance <= radius && (centre || distance > 0)) {
                    cells.add(space.cell(i));
                }
            }
            return cells;
        }

        private Set<Entity> expected(Set<Coordinates> cells, @Nullable Kind kind) {
            Set<Entity> found = new HashSet<>();
            model.agents.forEach((entity, agent) -> {
                if (cells.contains(space.cell(agent.at)) && (kind == null || agent.kind == kind)) {
                    found.add(entity);
                }
            });
            return found;
        }

        private Neighbourhood around(At at, int radius, boolean diamond) {
            if (space.axes == 2) {
                return diamond ? lattice.vonNeumann(at.x, at.y, radius) : lattice.moore(at.x, at.y, radius);
            }
            return diamond ? lattice.vonNeumann(at.x, at.y, at.z, radius) : lattice.moore(at.x, at.y, at.z, radius);
        }

        private Heat heat(Coordinates at) {
            return space.axes == 2
                    ? lattice.get(at.x(), at.y(), Heat.class)
                    : lattice.get(at.x(), at.y(), at.z(), Heat.class);
        }

        private Entity entity(Coordinates at) {
            return space.axes == 2 ? lattice.cell(at.x(), at.y()) : lattice.cell(at.x(), at.y(), at.z());
        }

        @Override
        public void close() {
            world.close();
        }
    }
}
