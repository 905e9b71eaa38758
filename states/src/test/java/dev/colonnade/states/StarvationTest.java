package dev.colonnade.states;

import static dev.colonnade.states.Town.ALL;
import static dev.colonnade.states.Town.SEASON;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.SlabPool;
import dev.colonnade.scheduler.SystemBuilder;
import dev.colonnade.states.Town.Act;
import dev.colonnade.states.Town.Bell;
import dev.colonnade.states.Town.Charge;
import dev.colonnade.states.Town.Mood;
import dev.colonnade.states.Town.Name;
import dev.colonnade.states.Town.Season;
import dev.colonnade.states.Town.Spot;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs out of budget at each allocation in turn: in snapshots, checkpoints, grids, frames and state machines. */
class StarvationTest {
    /** One full chunk and a few rows of a second. */
    private static final int CITIZENS = 4100;

    private static final long BUDGET = 4 << 20;
    private static final Pattern NEEDED = Pattern.compile("needs (\\d+) more bytes");

    /** Each prepares a town, and returns what is then to be starved. */
    private static final Map<String, Function<Town, Runnable>> OPERATIONS = new TreeMap<>(Map.ofEntries(
            entry("restore", town -> {
                Snapshot saved = decorated();
                return () -> saved.restore(town.world);
            }),
            entry("import", town -> {
                Snapshot saved = decorated();
                return () -> saved.importInto(town.world);
            }),
            entry("take a checkpoint", town -> {
                town.decorate();
                return () -> Checkpoint.of(town.world).rewind();
            }),
            entry("capture again", town -> {
                Checkpoint checkpoint = Checkpoint.of(town.world);
                town.decorate();
                town.world.emit(new Bell(1));
                return () -> {
                    checkpoint.capture();
                    checkpoint.rewind();
                };
            }),
            entry("rewind", town -> {
                town.decorate();
                town.world.emit(new Bell(1));
                Checkpoint checkpoint = Checkpoint.of(town.world);
                town.world.clear();
                town.states.request(SEASON, Season.AUTUMN);
                town.schedule.advance(0);
                town.world.shrink();
                return checkpoint::rewind;
            }),
            entry("rebuild a grid", town -> {
                town.grid.rebuild(town.world.select(ALL.is(Mood.ANGRY)));
                return () -> town.grid.rebuild(town.world.select(ALL));
            }),
            entry(
                    "sort",
                    town -> () -> town.log.add(
                            town.world.select(ALL).sortedBy(Town.X).entities().getLast())),
            entry("emit", town -> hearing(town, () -> town.world.emit(new Bell(1)))),
            entry("despawn under a removal reader", town -> {
                town.schedule
                        .system("mourn")
                        .readsRemovals(Spot.class, Mood.class)
                        .run(_ -> {});
                town.schedule.initialize();
                return () -> town.world.select(ALL).despawn();
            }),
            entry(
                    "mark a selection",
                    town -> () -> town.states.despawnOnExit(town.world.select(ALL), SEASON, Season.SPRING)),
            entry("push", town -> () -> town.acts.push(town.citizens.getLast(), Act.WALK)),
            entry("push over a state", town -> {
                town.acts.push(town.citizens.getLast(), Act.IDLE);
                return () -> town.acts.push(town.citizens.getLast(), Act.WALK);
            }),
            entry("push in updates", town -> {
                town.citizens.forEach(citizen -> town.acts.push(citizen, Act.IDLE));
                town.move = Move.push(Act.WALK);
                town.schedule.groups().enable("acts");
                return () -> town.schedule.advance(0);
            }),
            entry(
                    "join with change filters",
                    system(system -> system.where(ALL.changed(Spot.class).added(Mood.class))
                            .update(Spot.class, (spot, _) -> new Spot(spot.y(), spot.x())))),
            entry(
                    "update",
                    system(system ->
                            system.update(Spot.class, (spot, _) -> new Spot(Float.parseFloat("1"), spot.x())))),
            entry(
                    "write columns",
                    system(system -> system.rollback(true)
                            .columns(
                                    ALL.write(Spot.class),
                                    (rows, _) -> rows.write(Town.X).set(0, -1)))),
            entry(
                    "set in a shuffled order",
                    system(system -> system.shuffled()
                            .forEach((entity, frame) -> frame.set(entity, new Spot(frame.randomInt(1), 1))))),
            entry("greet", system(system -> system.onEntityEnter((entity, frame) -> frame.set(entity, Mood.ANGRY)))),
            entry(
                    "take a transition",
                    system(system -> system.run(frame -> StateComponent.of(Mood.class)
                            .transition(Mood.CALM, Mood.ANGRY)
                            .apply(frame.select(ALL))))),
            entry(
                    "play a command",
                    system(system -> system.run(frame -> frame.commands().spawnLater(new Name("new"), new Charge(1))))),
            entry("propagate", town -> {
                town.world.hierarchy().attach(town.citizens.getLast(), town.citizens.getFirst());
                return system(system -> system.propagate(
                                Relation.PARENT, Mood.class, Spot.class, _ -> Mood.CALM, (_, _) -> Mood.ANGRY))
                        .apply(town);
            }),
            entry("emit on workers", town -> {
                town.schedule
                        .system("ring")
                        .concurrent()
                        .emits(Bell.class)
                        .forEach((entity, frame) -> frame.emit(new Bell(entity.index())));
                return hearing(town, () -> {});
            })));

    @TestFactory
    Stream<DynamicTest> eachRefusalChangesNothingAndTheRetryGivesTheUsualResult() {
        return OPERATIONS.entrySet().stream()
                .map(each -> DynamicTest.dynamicTest(each.getKey(), () -> starve(each.getValue())));
    }

    @Test
    void scopeThatCannotBeDespawnedEndsTheFrameAndKeepsItsEntitiesForTheNextExit() {
        try (var town = town()) {
            town.schedule.system("mourn").readsRemovals(Spot.class).run(_ -> {});
            town.schedule.initialize();
            town.states.despawnOnExit(town.world.select(ALL), SEASON, Season.SPRING);
            town.states.requestForced(SEASON, Season.SPRING);
            SlabPool pool = WorldAttachments.of(town.world).pool();
            Block hoard = exhaust(pool);

            assertThat(shortfall(() -> town.schedule.advance(0))).isPositive();
            assertThat(town.world.stats().entities()).isEqualTo(CITIZENS);

            pool.release(hoard);
            town.states.requestForced(SEASON, Season.SPRING);
            town.schedule.advance(0);
            assertThat(town.world.stats().entities()).isZero();
        }
    }

    /** Takes all free memory away, and after each refusal gives back just what the refused allocation needed. */
    private static void starve(Function<Town, Runnable> preparation) {
        try (var town = town();
                var unhindered = town()) {
            List<Object> untouched = town.contents();
            Runnable operation = preparation.apply(town);
            List<Object> before = town.contents();
            SlabPool pool = WorldAttachments.of(town.world).pool();
            Block hoard = exhaust(pool);

            int refusals = 0;
            for (long needed; (needed = shortfall(operation)) > 0; refusals++) {
                assertThat(town.contents()).isEqualTo(before);
                long kept = hoard.segment().byteSize() - needed;
                pool.release(hoard);
                hoard = pool.allocate(kept);
            }

            preparation.apply(unhindered).run();
            assertThat(refusals).isPositive();
            assertThat(town.contents()).isEqualTo(unhindered.contents()).isNotEqualTo(untouched);
        }
    }

    private static Town town() {
        return new Town(World.builder().memoryBudget(BUDGET), 2, CITIZENS);
    }

    private static Snapshot decorated() {
        try (var source = town()) {
            source.decorate();
            return Snapshot.of(source.world);
        }
    }

    private static Function<Town, Runnable> system(Consumer<SystemBuilder> settings) {
        return town -> {
            settings.accept(town.schedule.system("starved"));
            return () -> town.schedule.advance(0);
        };
    }

    /** Returns an action followed by a frame, in which a system logs the bells that it hears. */
    private static Runnable hearing(Town town, Runnable action) {
        town.schedule
                .system("hear")
                .readsEvents(Bell.class)
                .run(frame -> frame.events(Bell.class).forEach(town.log::add));
        town.schedule.initialize();
        return () -> {
            action.run();
            town.schedule.advance(0);
        };
    }

    /** Takes all free memory, and returns one large block of it. */
    private static Block exhaust(SlabPool pool) {
        Block hoard = pool.allocate(BUDGET / 2);
        for (long size = BUDGET; size >= Block.ALIGNMENT; ) {
            long bytes = size;
            size = shortfall(() -> pool.allocate(bytes)) > 0 ? size / 2 : size;
        }
        return hoard;
    }

    /** Returns the size of the allocation that was refused, in a system too, or 0 if the action succeeded. */
    private static long shortfall(Runnable action) {
        Throwable thrown = catchThrowable(action::run);
        if (thrown == null) {
            return 0;
        }
        while (thrown.getCause() != null) {
            thrown = thrown.getCause();
        }
        assertThat(thrown).hasMessageContaining("[OUT_OF_MEMORY]");
        return Long.parseLong(NEEDED.matcher(thrown.getMessage())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
