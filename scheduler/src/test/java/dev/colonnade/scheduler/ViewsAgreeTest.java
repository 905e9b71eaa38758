package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Commands;
import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.Lookup;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** However the world changes, its lattice, its kept grid, its field index and its hooks tell the same story. */
class ViewsAgreeTest {
    record Spot(int x, int y, float across, float down) {
        static Spot at(int x) {
            return new Spot(x % WIDTH, 0, x % WIDTH, 0);
        }

        Spot next() {
            return at(x + 1);
        }
    }

    record Walker(int pace) {}

    record Fuse(float seconds) {}

    record Poke() {}

    private static final int WIDTH = 5;
    private static final int COUNT = 21;
    private static final Component<Spot> SPOT = Component.of(Spot.class);
    private static final IntField X = SPOT.intField("x");
    private static final Query SPOTS = Query.all().with(Spot.class);
    private static final Prefab PAIR = Prefab.of(Spot.at(1)).child(Prefab.of(new Walker(1)));

    private static final class Fixture {
        final World world;
        final Schedule schedule;
        final Lattice lattice;
        final Grid grid;
        final List<Entity> all;
        final Entity first;
        final Map<Entity, Spot> heard = new HashMap<>();

        Fixture(World world, Schedule schedule) {
            this.world = world;
            this.schedule = schedule;
            world.define(
                    SPOT.indexedBy("x"),
                    Component.of(Walker.class).requires(Spot.at(3)),
                    Component.of(Fuse.class).expiresAfter("seconds"));
            lattice = Lattice.builder(world)
                    .axis(WIDTH)
                    .axis(1)
                    .agents(X, SPOT.intField("y"))
                    .build();
            grid = Grid.builder(world)
                    .axis(SPOT.floatField("across"), 0, WIDTH)
                    .axis(SPOT.floatField("down"), 0, 1)
                    .cellSize(1)
                    .build();
            var _ = schedule.keepCurrent(grid);
            all = IntStream.range(0, COUNT)
                    .mapToObj(i -> world.spawn(Spot.at(i)))
                    .toList();
            first = all.getFirst();
        }

        void listen() {
            heard.putAll(stored());
            var _ = world.hooks().onSet(Spot.class, heard::put);
            var _ = world.hooks().onRemove(Spot.class, (entity, _) -> heard.remove(entity));
            var _ = world.hooks().onRewind(() -> {
                heard.clear();
                heard.putAll(stored());
            });
        }

        Map<Entity, Spot> stored() {
            Map<Entity, Spot> spots = new HashMap<>();
            world.select(SPOTS.includingDisabled()).forEach(Spot.class, spots::put);
            return spots;
        }

        Selection spots() {
            return world.select(SPOTS);
        }

        void check() {
            for (int x = 0; x < WIDTH; x++) {
                assertThat(lattice.at(x, 0).agents()).isEqualTo(at(x, SPOTS));
                assertThat(inGrid(x)).isEqualTo(at(x, SPOTS));
                assertThat(world.entitiesWith(X, x)).isEqualTo(at(x, SPOTS.includingDisabled()));
            }
        }

        List<Entity> at(int x, Query query) {
            return sorted(world.select(query).entities().stream()
                    .filter(entity -> world.get(entity, X) == x)
                    .toList());
        }

        List<Entity> inGrid(int x) {
            List<Entity> found = new ArrayList<>();
            for (var near = grid.cursor().within(x, 0, 0.5); near.next(); ) {
                found.add(near.entity());
            }
            return sorted(found);
        }

        List<Object> views(Lookup lookup) {
            return IntStream.range(0, WIDTH)
                    .<Object>mapToObj(x -> List.of(lattice.at(x, 0).agents(), inGrid(x), lookup.entitiesWith(X, x)))
                    .toList();
        }

        /** Runs a system once, between two that read the views on workers. */
        void step(Consumer<SystemBuilder> definition) {
            List<Object> seen = new ArrayList<>();
            reader("before").run(this::views);
            definition.accept(schedule.system("change"));
            reader("after").afterCommands().run(frame -> seen.addAll(views(frame)));
            schedule.step(1);
            assertThat(seen).isEqualTo(views(world));
        }

        void commands(BiConsumer<Commands, Entity> command) {
            step(system -> system.run(frame -> all.forEach(entity -> command.accept(frame.commands(), entity))));
        }

        private SystemBuilder reader(String name) {
            return schedule.system(name)
                    .concurrent()
                    .readsResource(Lattice.class, Grid.class)
                    .looksUp(Spot.class);
        }
    }

    private static List<Entity> sorted(Collection<Entity> entities) {
        return entities.stream().sorted(Comparator.comparingInt(Entity::index)).toList();
    }

    private static Map<String, Consumer<Fixture>> changes() {
        Map<String, Consumer<Fixture>> ways = new LinkedHashMap<>();
        ways.put("a prefab", f -> f.world.spawn(PAIR, Spot.at(2)));
        ways.put("many prefabs", f -> f.world.spawnMany(30, PAIR, Spot::at));
        ways.put("a copy", f -> f.world.copy(f.first));
        ways.put("a required type", f -> f.world.set(f.world.spawn(), new Walker(1)));
        ways.put("a required type in bulk", f -> f.world.spawnMany(9, Walker.class, Walker::new));
        ways.put(
                "a required type from columns",
                f -> f.world.spawnColumns(List.of(Walker.class), spawner -> spawner.add(2, List.of(new int[] {1, 2}))));
        ways.put("a required type in a batch", f -> {
            f.world.spawn();
            f.world.select(Query.all()).set(new Walker(1));
        });
        ways.put("a batch", f -> f.spots().set(Spot.at(4)));
        ways.put("a removal in a batch", f -> f.spots().remove(Spot.class));
        ways.put("disabling after a move", f -> {
            f.world.set(f.first, Spot.at(2));
            f.world.set(f.first, new Disabled());
            f.check();
            f.world.copy(f.first);
        });
        ways.put("a despawned parent", f -> {
            f.world.hierarchy().attach(f.all.get(1), f.first);
            f.world.despawn(f.first);
        });
        ways.put("clear and shrink", f -> {
            f.world.clear();
            f.world.shrink();
            f.check();
            f.world.spawn(PAIR);
        });
        ways.put("an import", f -> Snapshot.of(f.world, f.all).importInto(f.world));
        ways.put("a restore", f -> {
            f.world.despawn(f.first);
            Snapshot saved = Snapshot.of(f.world);
            f.world.spawn(PAIR);
            f.check();
            saved.restore(f.world);
        });
        ways.put("a rewind", f -> {
            f.world.despawn(f.first);
            try (Checkpoint checkpoint = Checkpoint.of(f.world)) {
                f.spots().set(Spot.at(1));
                f.check();
                checkpoint.rewind();
            }
        });
        ways.put(
                "an iteration",
                f -> f.spots().forEach(Spot.class, (self, spot) -> {
                    f.world.set(self, spot.next());
                    f.check();
                }));
        ways.put("an observer", f -> {
            var _ = f.world.hooks().on(Poke.class, (entity, _) -> {
                f.world.set(entity, Spot.at(4));
                f.check();
                f.world.copy(entity);
                f.world.spawnMany(2, PAIR);
            });
            f.world.trigger(f.first, new Poke());
        });
        ways.put("an expiry", f -> {
            var _ = f.world.hooks().onRemove(Fuse.class, (entity, _) -> f.world.despawn(entity));
            f.world.spawnColumns(
                    List.of(Fuse.class, Walker.class),
                    spawner -> spawner.add(2, List.of(new float[] {0.01f, 1}, new int[] {1, 2})));
            f.check();
            f.schedule.step(1);
            assertThat(f.spots().count()).isEqualTo(COUNT + 1);
        });
        ways.put("an update", f -> f.step(system -> system.update(Spot.class, (spot, _) -> spot.next())));
        ways.put(
                "an ordered visit",
                f -> f.step(system -> system.sortedBy(X).forEach(Spot.class, (self, spot, frame) -> {
                    frame.set(self, spot.next());
                    f.check();
                })));
        ways.put(
                "a visit on workers",
                f -> f.step(system -> system.concurrent()
                        .writes(Spot.class)
                        .forEach(Spot.class, (self, spot, frame) -> frame.set(self, spot.next()))));
        ways.put(
                "columns",
                f -> f.step(system -> system.columns(Query.all().write(Spot.class), (rows, _) -> {
                    rows.write(X).set(0, 2);
                    rows.write(SPOT.floatField("across")).set(0, 2);
                })));
        ways.put("a propagation", f -> {
            f.all.forEach(entity -> f.world.set(entity, new Walker(1)));
            f.world.hierarchy().attach(f.all.get(1), f.first);
            f.step(system -> system.propagate(
                    Relation.PARENT,
                    Spot.class,
                    Walker.class,
                    (Walker walker) -> Spot.at(walker.pace()),
                    (Spot parent, Walker walker) -> Spot.at(parent.x() + walker.pace())));
        });
        ways.put("a failed system", f -> {
            f.world.despawn(f.all.getLast());
            f.schedule.system("fail").run(frame -> {
                frame.set(f.first, Spot.at(3));
                f.check();
                throw new IllegalStateException();
            });
            assertThatThrownBy(() -> f.schedule.step(1)).hasRootCauseInstanceOf(IllegalStateException.class);
        });
        ways.put("a run of spawns", f -> f.commands((commands, _) -> commands.spawnLater(Spot.at(2))));
        ways.put("a run of prefabs", f -> f.commands((commands, _) -> commands.spawnLater(PAIR)));
        ways.put("a run of copies", f -> f.commands((commands, entity) -> commands.copy(entity)));
        ways.put("a run of sets", f -> f.commands((commands, entity) -> commands.set(entity, Spot.at(2))));
        ways.put("a run of moves", f -> f.commands((commands, entity) -> commands.set(entity, new Disabled())));
        ways.put("a run of removals", f -> f.commands((commands, entity) -> commands.remove(entity, Spot.class)));
        ways.put("a run of despawns", f -> f.commands(Commands::despawn));
        return ways;
    }

    @TestFactory
    Stream<DynamicTest> everyViewFollows() {
        return changes().entrySet().stream()
                .map(way -> dynamicTest(way.getKey(), () -> {
                    // Hooks turn the bulk paths off.
                    follow(way.getValue(), false);
                    follow(way.getValue(), true);
                }));
    }

    private static void follow(Consumer<Fixture> change, boolean hooked) {
        try (var world = World.create();
                var schedule = Schedule.of(world)) {
            Fixture fixture = new Fixture(world, schedule);
            if (hooked) {
                fixture.listen();
            }
            fixture.check();
            List<Object> before = fixture.views(world);
            change.accept(fixture);
            fixture.check();
            assertThat(fixture.views(world)).isNotEqualTo(before);
            assertThat(fixture.heard).isEqualTo(hooked ? fixture.stored() : Map.of());
        }
    }
}
