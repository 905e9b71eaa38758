package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.lang.classfile.Label;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorldStateTest extends Fixture {
    enum Level {
        MENU,
        GAME,
        END
    }

    enum Nothing {}

    record Other(int number) {}

    private static final StateMachine<Level> LEVEL = StateMachine.of(Level.class);

    private final States states = States.install(schedule, LEVEL);
    private final Selection everything = world.select(Query.all().includingDisabled());

    @Test
    void conditionOfAMachineThatWasInstalledWithOtherSettingsFails() {
        schedule.system("play").runIf(LEVEL.enteringDefault().is(Level.MENU)).run(_ -> {});
        assertRefused(StateError.NOT_REGISTERED, this::frame, "with all its settings");
    }

    @Test
    void scopedDespawnTakesDisabledEntitiesAndChildrenAndIgnoresTheDead() {
        go(Level.GAME);
        List<Entity> scoped =
                Stream.generate(() -> spawnIn(Level.GAME)).limit(4).toList();
        world.set(scoped.get(0), new Disabled());
        world.hierarchy().attach(world.spawn(new Label(1)), scoped.get(1));
        world.despawn(scoped.get(3));
        go(Level.MENU);
        assertThat(scoped).noneMatch(world::isAlive);
        assertThat(everything.count()).isZero();
    }

    @Test
    void workerSystemCannotUnsubscribeACallback() {
        Subscription callback = states.onEnter(LEVEL, Level.GAME, _ -> {});
        schedule.system("sly").concurrent().run(_ -> callback.unsubscribe());
        assertRefused(CoreError.UNDECLARED_ACCESS, this::frame, "sly");
    }

    @Test
    void reenteringALevelReplacesAllOfItsEntitiesOrNone() {
        states.onEnter(LEVEL, Level.GAME, _ -> IntStream.range(0, 5).forEach(_ -> spawnIn(Level.GAME)));
        go(Level.GAME);
        List<Entity> first = everything.entities();
        go(Level.GAME);
        assertThat(everything.entities()).hasSize(5).isEqualTo(first);
        states.requestForced(LEVEL, Level.GAME);
        frame();
        assertThat(everything.entities()).hasSize(5).doesNotContainAnyElementsOf(first);
    }

    @Test
    void markerNeverReachesTheEntityThatReusesItsSlot() {
        Entity old = spawnIn(Level.MENU);
        world.despawn(old);
        Entity heir = world.spawn(new Label(1));
        assertThat(heir.index()).isEqualTo(old.index());
        go(Level.GAME);
        assertThat(world.isAlive(heir)).isTrue();
    }

    @Test
    void markersOfDespawnedEntitiesDoNotPileUp() {
        world.despawn(spawnIn(Level.MENU));
        long bytes = world.stats().offHeapBytes();
        for (int i = 0; i < 300_000; i++) {
            world.despawn(spawnIn(Level.MENU));
        }
        assertThat(world.stats().offHeapBytes()).isEqualTo(bytes);
    }

    @Test
    void markingMovesNoRow() {
        world.spawnMany(10, Label.class, Label::new);
        List<Entity> order = everything.entities();
        int archetypes = world.stats().archetypes();
        states.despawnOnExit(order.getFirst(), LEVEL, Level.MENU);
        assertThat(everything.entities()).isEqualTo(order);
        assertThat(world.stats().archetypes()).isEqualTo(archetypes);
    }

    @Test
    void pendingSpawnsCanBeMarked() {
        CommandBuffer buffer = world.newCommandBuffer();
        states.despawnOnExit(buffer.spawn(new Label(0)), LEVEL, Level.MENU);
        buffer.apply();
        schedule.system("here")
                .runIf(LEVEL.is(Level.MENU))
                .run(frame -> states.despawnOnExit(frame.commands().spawn(new Label(1)), LEVEL, Level.MENU));
        schedule.system("worker")
                .runIf(LEVEL.is(Level.MENU))
                .concurrent()
                .run(frame -> frame.commands()
                        .spawnLater(entity -> states.despawnOnExit(entity, LEVEL, Level.MENU), new Label(2)));
        frame();
        assertThat(everything.count()).isEqualTo(3);
        go(Level.GAME);
        assertThat(everything.count()).isZero();
    }

    @Test
    void entityMarkedByARemovalHookDuringAScopedDespawnKeepsItsMarker() {
        world.hooks()
                .onRemove(Label.class, (_, _) -> states.despawnOnExit(world.spawn(new Other(0)), LEVEL, Level.MENU));
        spawnIn(Level.MENU);
        go(Level.GAME);
        go(Level.MENU);
        assertThat(everything.count()).isOne();
        go(Level.GAME);
        assertThat(everything.count()).isZero();
    }

    @Test
    void selectionIsMarkedWholeOrNotAtAll() {
        world.spawnMany(3, Label.class, Label::new);
        Entity taken = spawnIn(Level.END);
        assertRefused(
                StateError.ALREADY_SCOPED,
                () -> states.despawnOnEnter(everything, LEVEL, Level.GAME),
                taken.toString(),
                "on exit from Level.END",
                "on entry to Level.GAME");
        go(Level.GAME);
        assertThat(everything.count()).isEqualTo(4);
        world.despawn(taken);
        states.despawnOnEnter(everything, LEVEL, Level.END);
        go(Level.END);
        assertThat(everything.count()).isZero();
    }

    @Test
    void deadEntitiesAndOtherWorldsSelectionsCannotBeMarked() {
        assertRefused(CoreError.DEAD_ENTITY, () -> states.despawnOnExit(Entity.NONE, LEVEL, Level.MENU), "Entity.NONE");
        try (World other = World.create()) {
            assertRefused(
                    CoreError.INVALID_ARGUMENT,
                    () -> states.despawnOnExit(other.select(Query.all()), LEVEL, Level.MENU),
                    "another world");
        }
    }

    @Test
    void failedSystemLeavesNoRequestAndNoMarker() {
        Entity entity = world.spawn(new Label(0));
        schedule.system("fine").run(_ -> states.request(LEVEL, Level.GAME));
        schedule.system("broken").concurrent().run(_ -> {
            states.request(LEVEL, Level.END);
            states.despawnOnExit(entity, LEVEL, Level.MENU);
            throw new IllegalStateException();
        });
        assertThatThrownBy(this::frame).hasRootCauseInstanceOf(IllegalStateException.class);
        assertThat(states.requested(LEVEL)).contains(Level.GAME);
        schedule.remove("broken");
        frame();
        assertThat(states.current(LEVEL)).isEqualTo(Level.GAME);
        assertThat(world.isAlive(entity)).isTrue();
    }

    @Test
    void conditionsDoNotSeparateWorkerSystems() {
        schedule.system("a").concurrent().run(_ -> {});
        schedule.system("b")
                .concurrent()
                .runIf(LEVEL.is(Level.MENU).or(LEVEL.is(Level.GAME).negate()))
                .run(_ -> {});
        try (Schedule plain = Schedule.builder(world).threads(1).build()) {
            plain.system("a").concurrent().run(_ -> {});
            plain.system("b").concurrent().run(_ -> {});
            assertThat(schedule.explain()).isEqualTo(plain.explain());
        }
    }

    @Test
    void conditionIsFalseUntilItsMachineIsInstalled() {
        StateMachine<Level> late = LEVEL.named("late");
        try (World bare = World.create()) {
            assertThat(late.is(Level.MENU)).rejects(bare, world);
        }
        States.install(schedule, late);
        assertThat(late.is(Level.MENU)).accepts(world);
    }

    @Test
    void installingTwiceChangesNothing() {
        go(Level.GAME);
        states.request(LEVEL, Level.END);
        assertThat(States.install(schedule, StateMachine.of(Level.class), LEVEL))
                .isSameAs(states);
        assertThat(states.machines()).containsExactly(LEVEL);
        states.onEnter(LEVEL, Level.END, _ -> states.request(LEVEL, Level.MENU));
        frame();
        assertThat(states.current(LEVEL)).isEqualTo(Level.END);
    }

    @Test
    void uninstallStopsTheMachineAndIsRefusedUntilItsMarkersAreGone() {
        Entity user = spawnIn(Level.MENU);
        states.request(LEVEL, Level.GAME);
        assertRefused(StateError.COMPONENT_IN_USE, () -> states.uninstall(LEVEL), "'Level'", user.toString());
        frame();
        assertThat(world.isAlive(user)).isTrue();
        assertThat(LEVEL.is(Level.MENU)).rejects(world);
        assertRefused(
                StateError.NOT_REGISTERED, () -> states.current(LEVEL), "Level[MENU, GAME, END]", "States.install");
        world.despawn(user);
        states.uninstall(LEVEL);
        StateMachine<String> successor = StateMachine.of("Level", List.of("one"));
        assertThat(States.install(schedule, successor).machines()).containsExactly(successor);
    }

    @Test
    void reinstalledMachineStartsAtItsDefaultAndKeepsItsMarkers() {
        go(Level.GAME);
        Entity user = spawnIn(Level.MENU);
        assertRefused(StateError.COMPONENT_IN_USE, () -> states.uninstall(LEVEL), "install it again");
        assertThat(States.install(schedule, LEVEL).current(LEVEL)).isEqualTo(Level.MENU);
        go(Level.END);
        assertThat(world.isAlive(user)).isFalse();
    }

    @Test
    void machineOf256VariantsReachesItsLast() {
        StateMachine<String> wide = StateMachine.of("wide", numbers(256));
        States.install(schedule, wide);
        states.despawnOnEnter(world.spawn(new Label(0)), wide, "255");
        states.request(wide, "255");
        frame();
        assertThat(states.current(wide)).isEqualTo("255");
        assertThat(everything.count()).isZero();
        assertRefused(CoreError.LIMIT_EXCEEDED, () -> StateMachine.of("wider", numbers(257)), "257 variants");
    }

    @Test
    void malformedMachinesAreRefusedByName() {
        assertRefused(StateError.DEFAULT_REQUIRED, () -> StateMachine.of(Nothing.class), "'Nothing' has no variants");
        assertRefused(StateError.ALREADY_DEFINED, () -> StateMachine.of("m", List.of("a", "b", "a")), "'a' twice");
        assertRefused(
                StateError.ALREADY_DEFINED,
                () -> States.install(schedule, LEVEL.named("fresh"), StateMachine.of("Level", List.of("a"))),
                "named 'Level'");
        assertThat(states.machines()).containsExactly(LEVEL);
    }

    @Test
    void unknownVariantIsRefusedWithTheKnownOnes() {
        StateMachine<String> net = StateMachine.of("Net", List.of("off", "on"));
        States.install(schedule, net);
        assertRefused(StateError.INVALID_VARIANT, () -> states.request(net, "On"), "no variant 'On'", "[off, on]");
        assertRefused(StateError.INVALID_VARIANT, () -> assertThat(net.is("up")).isNull(), "no variant 'up'");
    }

    @Test
    void forbiddenMoveKeepsTheEarlierRequestAndARestartNeedsNoEntry() {
        StateMachine<Level> strict = LEVEL.named("strict").allowing(Level.MENU, Level.GAME);
        States.install(schedule, strict);
        states.requestForced(strict, Level.MENU);
        assertRefused(
                StateError.FORBIDDEN_MOVE,
                () -> states.requestForced(strict, Level.END),
                "from MENU to END, only to [GAME]");
        assertThat(states.requested(strict)).contains(Level.MENU);
    }

    @Test
    void systemsCannotInstallAndAClosedWorldCannotBeAsked() {
        schedule.system("s").run(_ -> states.uninstall(LEVEL));
        assertRefused(CoreError.STRUCTURAL_CHANGE, this::frame, "uninstall a machine");
        world.close();
        assertRefused(CoreError.CLOSED, () -> states.current(LEVEL), "closed");
    }

    private static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    private Entity spawnIn(Level level) {
        Entity entity = world.spawn(new Label(0));
        states.despawnOnExit(entity, LEVEL, level);
        return entity;
    }

    private void go(Level level) {
        states.request(LEVEL, level);
        frame();
    }
}
