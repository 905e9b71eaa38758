package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Whatever changes the world, a grid that is kept current finds what a look at every entity does. */
class CurrentGridProperties {
    record Place(double x, float y) {}

    record Load(int kilograms) {}

    /** A digest of an entity's neighbours that depends on their order. */
    record Seen(long digest) {}

    record Ghost() {}

    record Marked() {}

    enum Mood {
        OUT,
        HOME
    }

    private record Hit(Entity entity, double distanceSquared, int kilograms) {}

    private static final DoubleField X = Component.of(Place.class).doubleField("x");
    private static final FloatField Y = Component.of(Place.class).floatField("y");
    private static final IntField KILOGRAMS = Component.of(Load.class).intField("kilograms");
    private static final Query MEMBERS =
            Query.all().with(Place.class, Load.class).without(Ghost.class).is(Mood.OUT);
    private static final int SIDE = 20;
    private static final int ROUNDS = 6;

    @Property(tries = 40, seed = "18")
    void searchesAgreeWithBruteForceAtAnyThreadCountAndAfterARewind(@ForAll long seed) {
        List<Long> hashes;
        try (var town = new Town(seed, 1)) {
            hashes = town.play(0, 2 * ROUNDS);
        }
        try (var town = new Town(seed, 4)) {
            assertThat(town.play(0, ROUNDS)).isEqualTo(hashes.subList(0, ROUNDS));
            Checkpoint checkpoint = Checkpoint.of(town.world);
            town.play(100, 102);
            checkpoint.rewind();
            assertThat(town.play(ROUNDS, 2 * ROUNDS)).isEqualTo(hashes.subList(ROUNDS, 2 * ROUNDS));
        }
    }

    private static final class Town implements AutoCloseable {
        final World world;
        private final Schedule schedule;
        private final Grid grid;
        private final long seed;
        private final Set<Entity> doomed = new HashSet<>();
        private RandomGenerator dice;
        private boolean failing;

        Town(long seed, int threads) {
            this.seed = seed;
            dice = new SplittableRandom(seed);
            world = World.builder().seed(seed).build();
            schedule = Schedule.builder(world).threads(threads).build();
            grid = Grid.builder(world)
                    .wrappedAxis(X, 0, SIDE)
                    .axis(Y, 0, SIDE)
                    .cellSize(dice.nextInt(1, 8))
                    .carry(KILOGRAMS)
                    .build();
            schedule.keepCurrent(grid, MEMBERS);
            for (int i = dice.nextInt(60); i > 0; i--) {
                world.spawn(newcomer());
            }
            schedule.system("drift").update(Place.class, (p, _) -> new Place(p.x() + 0.75, p.y()));
            schedule.system("look")
                    .readsResource(Grid.class)
                    .update(Seen.class, Place.class, (_, p, _) -> new Seen(digest(p)));
            schedule.system("check").forEach(Seen.class, Place.class, (_, seen, p, _) -> {
                assertThat(seen.digest()).isEqualTo(digest(p));
            });
            schedule.system("act").shuffled().forEach(Place.class, this::act);
            schedule.system("check again").run(_ -> {
                if (failing) {
                    doomed.clear();
                }
                checkSearches();
            });
            schedule.onPostUpdate((_, _) -> doomed.clear());
        }

        /** Returns the world's hash after each round. */
        List<Long> play(int from, int to) {
            List<Long> hashes = new ArrayList<>();
            for (int round = from; round < to; round++) {
                dice = new SplittableRandom(seed + round);
                for (int edit = dice.nextInt(12); edit > 0; edit--) {
                    edit();
                    if (dice.nextInt(3) > 0) {
                        checkSearches();
                    }
                }
                failing = false;
                try {
                    schedule.step(1);
                } catch (ColonnadeException e) {
                    assertThat(e).hasRootCauseMessage("on purpose").hasNoSuppressedExceptions();
                }
                checkSearches();
                hashes.add(Snapshot.hash(world));
            }
            return hashes;
        }

        @Override
        public void close() {
            world.close();
        }

        private void act(Entity self, Place place, Frame frame) {
            assertThat(doomed).doesNotContain(self);
            Entity other = dice.nextBoolean() ? self : anyone();
            switch (dice.nextInt(12)) {
                case 0 -> {
                    frame.commands().despawn(other);
                    doomed.add(other);
                }
                case 1 -> frame.commands().spawn(newcomer());
                case 2 -> frame.set(other, new Load(dice.nextInt()));
                case 3 -> frame.set(other, dice.nextBoolean() ? Mood.OUT : Mood.HOME);
                case 4, 5 -> frame.set(other, somewhere());
                case 6 -> pushNeighbours(place, frame);
                case 7 -> frame.set(self, new Load((int) digest(place)));
                default -> frame.set(self, new Place(place.x() + dice.nextDouble(-1, 1), place.y()));
            }
            if (dice.nextInt(4) == 0) {
                checkSearches();
            }
            if (dice.nextInt(300) == 0) {
                failing = true;
                throw new IllegalStateException("on purpose");
            }
        }

        /** Changes the grid, and searches it again, in the middle of a search. */
        private void pushNeighbours(Place place, Frame frame) {
            List<Entity> expected =
                    everyoneAround(place, 3).stream().map(Hit::entity).toList();
            List<Entity> pushed = new ArrayList<>();
            for (var near = grid.cursor().within(place.x(), place.y(), 3); near.next(); ) {
                frame.set(near.entity(), somewhere());
                grid.cursor().within(place.x(), place.y(), 9).next();
                pushed.add(near.entity());
            }
            assertThat(pushed).containsExactlyInAnyOrderElementsOf(expected);
        }

        private void edit() {
            if (world.select(Query.all()).count() == 0) {
                world.spawn(newcomer());
            }
            Entity entity = anyone();
            switch (dice.nextInt(12)) {
                case 0 -> world.despawn(entity);
                case 1 -> world.set(entity, somewhere());
                case 2 -> world.set(entity, dice.nextBoolean() ? new Ghost() : new Marked());
                case 3 -> world.remove(entity, Ghost.class);
                case 4 -> world.set(entity, new Disabled());
                case 5 -> world.select(Query.all().with(Disabled.class)).remove(Disabled.class);
                case 6 -> world.select(Query.all().with(Marked.class)).set(somewhere());
                case 7 -> world.select(Query.all().with(Ghost.class)).despawn();
                case 8 ->
                    world.select(Query.all().write(Load.class))
                            .columns(rows -> rows.write(KILOGRAMS).set(0, dice.nextInt()));
                case 9 -> {
                    var commands = world.newCommandBuffer();
                    for (int i = dice.nextInt(24); i > 0; i--) {
                        commands.spawn(newcomer());
                    }
                    commands.apply();
                }
                case 10 -> world.shrink();
                default -> world.spawn(newcomer());
            }
        }

        private void checkSearches() {
            Place centre = new Place(dice.nextDouble(-5, SIDE + 5), dice.nextFloat(-5, SIDE + 5));
            double radius = dice.nextDouble(12);
            assertThat(hits(grid.cursor().within(centre.x(), centre.y(), radius)))
                    .containsExactlyInAnyOrderElementsOf(everyoneAround(centre, radius));
            List<Hit> all = everyoneAround(centre, Double.POSITIVE_INFINITY);
            int k = dice.nextInt(8);
            List<Hit> nearest = hits(grid.cursor().nearest(centre.x(), centre.y(), k));
            assertThat(nearest).doesNotHaveDuplicates().isSubsetOf(all);
            assertThat(nearest.stream().map(Hit::distanceSquared).toList())
                    .isEqualTo(all.stream()
                            .map(Hit::distanceSquared)
                            .sorted()
                            .limit(k)
                            .toList());
            assertThat(grid.size()).isEqualTo(all.size());
        }

        private List<Hit> everyoneAround(Place centre, double radius) {
            List<Hit> hits = new ArrayList<>();
            world.select(MEMBERS).forEach(Place.class, Load.class, (entity, place, load) -> {
                double dx = Math.IEEEremainder(place.x() - centre.x(), SIDE);
                double dy = (double) place.y() - centre.y();
                if (dx * dx + dy * dy <= radius * radius && !doomed.contains(entity)) {
                    hits.add(new Hit(entity, rounded(dx * dx + dy * dy), load.kilograms()));
                }
            });
            return hits;
        }

        private static List<Hit> hits(Neighbours near) {
            List<Hit> hits = new ArrayList<>();
            while (near.next()) {
                hits.add(new Hit(near.entity(), rounded(near.distanceSquared()), near.get(KILOGRAMS)));
            }
            return hits;
        }

        /** The model wraps an offset by other arithmetic than the grid, so the last bits differ. */
        private static double rounded(double square) {
            return Math.rint(square * 1000);
        }

        private long digest(Place place) {
            long digest = 0;
            for (var near = grid.cursor().within(place.x(), place.y(), 4); near.next(); ) {
                digest = 31 * digest + near.get(KILOGRAMS);
            }
            return digest;
        }

        private Entity anyone() {
            List<Entity> all = world.select(Query.all()).entities();
            return all.get(dice.nextInt(all.size()));
        }

        private Object[] newcomer() {
            return new Object[] {somewhere(), new Load(dice.nextInt()), new Seen(0), Mood.OUT};
        }

        private Place somewhere() {
            return new Place(
                    dice.nextInt(30) == 0 ? Double.NaN : dice.nextDouble(-5, SIDE + 5), dice.nextFloat(-5, SIDE + 5));
        }
    }
}
