package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SavedStatesTest extends Fixture {
    enum Act {
        IDLE,
        WALK
    }

    enum Reordered {
        NEW,
        WALK,
        IDLE
    }

    enum Renamed {
        IDLE,
        RUN
    }

    record Brain() {}

    private static final StateMachine<String> MODE = StateMachine.of("Mode", List.of("menu", "play", "end"));

    private final States states = States.install(schedule, MODE);
    private final Pushdown<Act> acts = Pushdown.builder(Brain.class, Act.class).install(schedule);
    private final Entity hero = world.spawn(new Brain());
    private final World other = World.create();
    private final Schedule otherSchedule = Schedule.builder(other).threads(1).build();

    @BeforeEach
    void play() {
        acts.push(hero, Act.IDLE);
        acts.push(hero, Act.WALK);
        states.despawnOnExit(hero, MODE, "play");
        states.request(MODE, "play");
        frame();
    }

    @AfterEach
    void closeOther() {
        otherSchedule.close();
        other.close();
    }

    @Test
    void variantsAreMatchedByName() {
        StateMachine<String> mode = StateMachine.of("Mode", List.of("play", "intro", "menu"));
        States loaded = States.install(otherSchedule, mode);
        Pushdown<Reordered> stacks = stacks(Reordered.class).install(otherSchedule);
        Snapshot.of(world).restore(other);
        assertThat(List.of(loaded.current(mode), loaded.previous(mode))).containsExactly("play", "menu");
        assertThat(stacks.stack(hero)).containsExactly(Reordered.IDLE, Reordered.WALK);
        loaded.request(mode, "intro");
        otherSchedule.step(1);
        assertThat(other.isAlive(hero)).isFalse();
    }

    @Test
    void unknownNamesAreRefusedBeforeAnythingChangesUnlessMigrated() {
        Pushdown<Renamed> stacks = stacks(Renamed.class).install(otherSchedule);
        States.install(otherSchedule, MODE.named("Screen"));
        stacks.push(other.spawn(new Brain()), Renamed.RUN);
        long before = Snapshot.hash(other);
        Snapshot saved = Snapshot.of(world);
        Migrations act = Migrations.none().renameConstant("Act", "value", "WALK", "RUN");
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH, () -> saved.restore(other), "'WALK' of 'Act' on " + hero, "[IDLE, RUN]");
        assertRefused(CoreError.SNAPSHOT_MISMATCH, () -> saved.migratedBy(act).restore(other), "'Mode'", "[Screen]");
        assertThat(Snapshot.hash(other)).isEqualTo(before);
        saved.migratedBy(act.renameType("Mode", "Screen")).restore(other);
        assertThat(stacks.stack(hero)).containsExactly(Renamed.IDLE, Renamed.RUN);
        assertThat(MODE.named("Screen").is("play")).accepts(other);
        saved.migratedBy(Migrations.none().dropUnknown()).restore(other);
        assertThat(stacks.stack(hero)).containsExactly(Renamed.IDLE);
        assertThat(MODE.named("Screen").is("menu")).accepts(other);
    }

    @Test
    void stackDeeperThanItsMachineIsRefused() {
        States.install(otherSchedule, MODE);
        stacks(Act.class).depth(1).install(otherSchedule);
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> Snapshot.of(world).restore(other),
                hero + " holds 2 states",
                "allows 1");
    }

    @Test
    void importBringsMarkersAndStacksAndLeavesTheValues() {
        Snapshot selection = Snapshot.of(world, List.of(hero));
        Snapshot whole = Snapshot.of(world);
        states.request(MODE, "end");
        for (Snapshot saved : List.of(selection, whole)) {
            Entity copy = saved.importInto(world).getFirst();
            assertThat(acts.stack(copy)).containsExactly(Act.IDLE, Act.WALK);
            assertThat(acts.time(copy)).isEqualTo(DT);
        }
        assertThat(world.stats().entities()).isEqualTo(3);
        frame();
        assertThat(world.stats().entities()).isZero();
    }

    @Test
    void hashSeesRequestsMarkersAndStacks() {
        Entity extra = world.spawn(new Brain());
        List<Runnable> changes = List.of(
                () -> {},
                () -> states.request(MODE, "end"),
                () -> states.requestForced(MODE, "end"),
                () -> states.despawnOnEnter(extra, MODE, "end"),
                () -> acts.replace(hero, Act.IDLE));
        Set<Long> hashes = new HashSet<>();
        for (Runnable change : changes) {
            change.run();
            hashes.add(Snapshot.hash(world));
        }
        assertThat(hashes).hasSameSizeAs(changes);
    }

    @Test
    void snapshotWithoutStatesResetsThem() {
        Entity plain = other.spawn(new Brain());
        Snapshot.of(other).restore(world);
        assertThat(plain).isEqualTo(hero);
        assertThat(acts.stack(plain)).isEmpty();
        assertThat(states.current(MODE)).isEqualTo("menu");
        states.despawnOnEnter(plain, MODE, "end");
    }

    private static <S extends Enum<S>> Pushdown.Builder<S> stacks(Class<S> type) {
        return Pushdown.builder(Brain.class, type).named("Act");
    }
}
