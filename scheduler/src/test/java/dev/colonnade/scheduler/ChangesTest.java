package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.facade.WorldFacade;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code added} and {@code changed} terms, and removals. */
class ChangesTest extends Scene {
    private static final Query CHANGED = ALL.changed(Count.class);

    @Form.Every
    void systemSeesOthersWritesOnceAndNeverItsOwn(Form form, int threads) {
        List<Entity> crowd = crowd(threads);
        form.write(schedule.system("add"), CHANGED, (_, count, _) -> count + 1);
        schedule.step(2);
        int[] expected = crowdPlus(1);
        for (int i : new int[] {0, 63, 64, 4095, 4096, CROWD - 1}) {
            world.set(crowd.get(i), new Count(-5));
            expected[i] = -4;
        }
        schedule.step(2);
        assertThat(counts()).isEqualTo(expected);
    }

    @Form.Every
    void updateMarksWhatDiffersAndOtherWritesMarkWhatTheyTouch(Form form, int threads) {
        crowd(threads);
        form.write(
                schedule.system("write"),
                ALL,
                (_, count, tick) -> count % 1000 == 0 && tick.step() == 1 ? count + 1 : count);
        counting(CHANGED);
        assertThat(frame()).containsExactly("" + CROWD);
        assertThat(frame()).containsExactly("" + (form == Form.UPDATE ? CROWD / 1000 : CROWD));
    }

    @Test
    void readingAColumnOfAWrittenTypeMarksNothing() {
        world.spawn(new Count(1));
        schedule.system("peek").columns(ALL.write(Count.class), (rows, _) -> rows.read(COUNT));
        counting(CHANGED);
        schedule.step(2);
        assertThat(log).containsExactly("1", "0");
    }

    @Test
    void movingToAnotherArchetypeNeitherMakesNorHidesAChange() {
        Entity entity = world.spawn(new Count(1));
        counting(CHANGED);
        schedule.step(1);
        world.set(entity, new Other(0));
        schedule.step(2);
        world.set(entity, new Count(2));
        world.select(ALL).set(new Mark());
        schedule.step(1);
        assertThat(log).containsExactly("1", "0", "0", "1");
    }

    @Test
    void oldDataNeverLooksNewWhenTheTickPassesThirtyTwoBits() {
        world.spawn(new Count(1));
        Entity second = world.spawn(new Count(2));
        counting(CHANGED);
        counting(ALL.added(Count.class));
        assertThat(frame()).containsExactly("2", "2");
        for (long boundary : new long[] {1L << 31, 1L << 32, (1L << 32) + 40}) {
            ((WorldFacade) world).engine.clock.now = boundary - 2;
            world.set(second, new Count(3));
            assertThat(frame()).containsExactly("1", "0");
            assertThat(frame()).containsExactly("0", "0");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneTermMeansAnyAndTwoMeanAll(boolean sparse) {
        world.define(sparse ? Component.of(Other.class).sparse() : Component.of(Other.class));
        Entity one = world.spawn(new Count(0), new Other(0));
        Entity both = world.spawn(new Count(0), new Other(0));
        Entity gaining = world.spawn(new Count(0));
        counting(ALL.changed(Count.class, Other.class));
        counting(CHANGED.changed(Other.class));
        counting(ALL.added(Other.class));
        assertThat(frame()).containsExactly("3", "2", "2");
        world.set(one, new Other(1));
        world.set(both, new Other(1));
        world.set(both, new Count(1));
        assertThat(frame()).containsExactly("2", "1", "0");
        world.set(gaining, new Other(0));
        assertThat(frame()).containsExactly("1", "0", "1");
    }

    @Test
    void skippedSystemCatchesUpAndALateOneSeesEverything() {
        List<Entity> crowd = crowd(1);
        counting(CHANGED).group("g");
        frame();
        schedule.groups().disable("g");
        for (int i = 0; i < 3; i++) {
            world.set(crowd.get(i), new Count(0));
            frame();
        }
        schedule.groups().enable("g");
        counting(ALL.added(Count.class));
        assertThat(frame()).containsExactly("3", "" + CROWD);
    }

    @Test
    void ownWriteDoesNotHideAnotherChangeFromALaterQueryOfTheSameRun() {
        Entity entity = world.spawn(new Count(0));
        schedule.system("both").query(CHANGED).run(frame -> {
            frame.set(entity, new Count(1));
            log.add("" + frame.select(CHANGED).count());
        });
        schedule.step(2);
        world.set(entity, new Count(2));
        schedule.step(2);
        assertThat(log).containsExactly("1", "0", "1", "0");
    }

    @Test
    void changeQueryMustBeDeclaredByASystem() {
        refused(CoreError.UNDECLARED_ACCESS, () -> world.select(CHANGED).count());
        schedule.system("sly").run(frame -> frame.select(CHANGED).count());
        frameFailsWith(CoreError.UNDECLARED_ACCESS, ".query(");
    }

    @Test
    void removalsIncludeDespawnsAndBatches() {
        world.spawnMany(4, Count.class, Count::new);
        List<Entity> entities = world.select(ALL).entities();
        List<Entity> seen = new ArrayList<>();
        schedule.system("mourn")
                .concurrent()
                .readsRemovals(Count.class)
                .run(frame -> frame.removals(Count.class).forEach(seen::add));
        frame();
        world.remove(entities.get(3), Count.class);
        world.despawn(entities.get(2));
        world.clear();
        schedule.step(2);
        assertThat(seen).containsExactly(entities.get(3), entities.get(2), entities.get(0), entities.get(1));
    }

    @Test
    void removalsWaitForTheNextFixedStep() {
        world.spawnMany(10, Count.class, Count::new);
        schedule.system("mourn")
                .in(Phase.FIXED_UPDATE)
                .readsRemovals(Count.class)
                .run(frame -> log.add("" + frame.removals(Count.class).size()));
        schedule.step(1);
        world.select(ALL).remove(Count.class);
        IntStream.range(0, 16).forEach(_ -> schedule.advance(0.25 / 8));
        assertThat(log).containsExactly("0", "10", "0");
    }

    private SystemBuilder counting(Query query) {
        return schedule.system(query.toString())
                .query(query)
                .run(frame -> log.add("" + frame.select(query).count()));
    }
}
