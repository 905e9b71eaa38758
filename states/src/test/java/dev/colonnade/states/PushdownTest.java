package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Schedule;
import java.lang.classfile.Label;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PushdownTest extends Fixture {
    enum Act {
        IDLE,
        WALK,
        ATTACK
    }

    record Brain() {}

    record Nerves() {}

    /** What to do after a line has been logged. */
    private final Map<String, BiConsumer<Entity, Frame>> reactions = new HashMap<>();

    private final Deque<Move<Act>> script = new ArrayDeque<>();
    private final Pushdown.Builder<Act> builder = logging(Pushdown.builder(Brain.class, Act.class));
    private final Entity entity = world.spawn(new Brain());

    @Test
    void installedMachinesAreListedAndCountTheirTops() {
        assertThat(Pushdown.installedIn(world)).isEmpty();
        Pushdown<Act> acts = builder.install(schedule);
        acts.push(entity, Act.IDLE);
        acts.push(entity, Act.ATTACK);
        world.spawn(new Brain());
        world.spawn(new Nerves());
        assertThat(Pushdown.installedIn(world)).containsExactly(acts);
        assertThat(acts.name() + " " + acts.key().getSimpleName()).isEqualTo("Act Brain");
        assertThat(acts.count(world.select(Query.all()))).hasToString("{IDLE=0, WALK=0, ATTACK=1}");
    }

    @Test
    void pushesAndPopsBetweenFramesTakeEffectAtOnce() {
        Pushdown<Act> acts = builder.install(schedule);
        acts.push(entity, Act.IDLE);
        frame();
        acts.push(entity, Act.WALK);
        acts.push(entity, Act.ATTACK);
        frame();
        for (int i = 0; i < 3; i++) {
            acts.pop(entity);
            frame();
        }
        assertLog("""
                enter idle; frame 1; update idle; suspend idle; enter walk; suspend walk; enter attack;
                frame 2; update attack; leave attack; enter walk; frame 3; update walk; leave walk; enter idle;
                frame 4; update idle; leave idle; frame 5""");
    }

    @Test
    void machineInstalledOnANewScheduleTakesOverTheStacks() {
        builder.install(schedule).push(entity, Act.WALK);
        frame();
        try (var next = Schedule.builder(world).threads(1).build()) {
            assertRefused(StateError.ALREADY_DEFINED, () -> builder.install(next), "close its schedule");
            schedule.close();
            assertRefused(
                    StateError.ALREADY_DEFINED,
                    () -> Pushdown.builder(Brain.class, Act.class).depth(2).install(next),
                    "depth");

            Pushdown<Act> acts = builder.install(next);
            next.advance(DT);
            assertThat(acts.time(entity)).isEqualTo(2 * DT);
            world.despawn(entity);
        }
        assertLog("enter walk; frame 1; update walk; update walk; leave walk");
    }

    @Test
    void machineInstalledAgainUsesItsNewBehavioursAndRewindsWithEarlierCheckpoints() {
        builder.install(schedule).push(entity, Act.WALK);
        try (var checkpoint = Checkpoint.of(world)) {
            schedule.remove("Act");
            Pushdown<Act> silent = Pushdown.builder(Brain.class, Act.class).install(schedule);
            silent.push(entity, Act.ATTACK);
            checkpoint.rewind();
            assertThat(silent.stack(entity)).containsExactly(Act.WALK);
        }
        world.despawn(entity);
        assertLog("enter walk");
    }

    @Test
    void returnedStateIsEnteredAtOnceAndUpdatedInTheNextFrame() {
        builder.install(schedule).push(entity, Act.IDLE);
        script.addAll(List.of(Move.stay(), Move.push(Act.WALK), Move.push(Act.ATTACK)));
        IntStream.range(0, 5).forEach(_ -> frame());
        assertLog("""
                enter idle; frame 1; update idle; frame 2; update idle; suspend idle; enter walk;
                frame 3; update walk; suspend walk; enter attack; frame 4; update attack; frame 5; update attack""");
    }

    @Test
    void firstStateIsEnteredBeforeItsFirstUpdateAndReplaceKeepsTheDepth() {
        Pushdown<Act> acts = builder.startingIn(Act.IDLE).install(schedule);
        assertThat(acts.top(entity)).contains(Act.IDLE);
        script.add(Move.replace(Act.WALK));
        frame();
        assertLog("frame 1; enter idle; update idle; leave idle; enter walk");
        assertThat(acts.stack(entity)).containsExactly(Act.WALK);
    }

    @Test
    void despawnAndRemovalLeaveFromTheTopDownAndTheNextStackIsNew() {
        Pushdown<Act> acts = builder.startingIn(Act.IDLE).install(schedule);
        acts.push(entity, Act.WALK);
        world.remove(entity, Brain.class);
        world.set(entity, new Brain());
        acts.push(entity, Act.ATTACK);
        world.despawn(entity);
        Entity heir = world.spawn(new Brain());
        assertThat(acts.stack(heir)).containsExactly(Act.IDLE);
        world.clear();
        assertLog("""
                enter idle; suspend idle; enter walk; leave walk; leave idle;
                enter idle; suspend idle; enter attack; leave attack; leave idle""");
    }

    @Test
    void refusedMovesLeaveTheStackAsItWas() {
        Pushdown<Act> acts = builder.depth(2).allowing(Act.IDLE, Act.WALK).install(schedule);
        assertRefused(StateError.STACK_EMPTY, () -> acts.pop(entity), "'Act' stack of " + entity + " is empty");
        assertRefused(StateError.STACK_EMPTY, () -> acts.replace(entity, Act.IDLE), "Push a state first");
        acts.push(entity, Act.IDLE);
        assertRefused(StateError.FORBIDDEN_MOVE, () -> acts.push(entity, Act.ATTACK), "from IDLE to ATTACK");
        acts.push(entity, Act.WALK);
        assertRefused(
                StateError.STACK_FULL,
                () -> acts.push(entity, Act.ATTACK),
                "no room for ATTACK",
                "[IDLE, WALK]",
                "depth(2)");
        assertThat(acts.stack(entity)).containsExactly(Act.IDLE, Act.WALK);
        assertLog("enter idle; suspend idle; enter walk");
    }

    @Test
    void deepestStackHolds127States() {
        Pushdown<Act> acts = builder.depth(127).install(schedule);
        IntStream.range(0, 127).forEach(_ -> acts.push(entity, Act.WALK));
        assertRefused(StateError.STACK_FULL, () -> acts.push(entity, Act.ATTACK), "no room for ATTACK");
        assertThat(acts.stack(entity)).hasSize(127).containsOnly(Act.WALK);
    }

    @Test
    void enterMayChangeItsOwnStackAndLeaveMayNot() {
        Pushdown<Act> acts = builder.install(schedule);
        reactions.put("enter idle", (self, _) -> acts.push(self, Act.WALK));
        reactions.put("leave walk", (self, _) -> acts.pop(self));
        acts.push(entity, Act.IDLE);
        assertRefused(StateError.STACK_BUSY, () -> acts.pop(entity), entity.toString(), "from enter or update");
        acts.push(entity, Act.ATTACK);
        assertThat(acts.stack(entity)).containsExactly(Act.IDLE, Act.WALK, Act.ATTACK);
    }

    @Test
    void leaveThatDespawnsItsEntityIsNotCalledAgain() {
        Pushdown<Act> acts = builder.startingIn(Act.IDLE).install(schedule);
        acts.push(entity, Act.WALK);
        reactions.put("leave walk", (self, frame) -> frame.world().despawn(self));
        acts.pop(entity);
        assertLog("enter idle; suspend idle; enter walk; leave walk; leave idle");
    }

    @Test
    void throwingLeaveDoesNotKeepTheStatesBelowFromLeaving() {
        builder.startingIn(Act.IDLE).install(schedule).push(entity, Act.WALK);
        reactions.put("leave walk", (_, _) -> {
            throw new IllegalStateException();
        });
        assertThatThrownBy(() -> world.despawn(entity)).hasRootCauseInstanceOf(IllegalStateException.class);
        assertThat(log).endsWith("leave walk", "leave idle");
    }

    @Test
    void unwoundStackCannotBePushedOnByALaterHook() {
        Pushdown<Act> acts = builder.install(schedule);
        world.hooks().onRemove(Brain.class, (dying, _) -> acts.push(dying, Act.WALK));
        assertRefused(StateError.STACK_BUSY, () -> world.despawn(entity), "being removed");
        assertThat(acts.stack(world.spawn(new Brain()))).isEmpty();
    }

    @Test
    void callbackBetweenFramesHasNoTimeAndItsCommandsAreAppliedAtOnce() {
        List<Frame> kept = new ArrayList<>();
        Pushdown<Act> acts = builder.install(schedule);
        reactions.put("enter idle", (self, frame) -> {
            assertThat(frame.dt()).isZero();
            assertThat(frame.randomFloat()).isNotEqualTo(frame.randomFloat());
            assertRefused(CoreError.UNDECLARED_ACCESS, () -> frame.events(Label.class), "no system was running");
            frame.commands().set(self, new Label(7));
            kept.add(frame);
        });
        reactions.put("leave idle", (self, frame) -> frame.commands().spawn(frame.get(self, Label.class)));
        acts.push(entity, Act.IDLE);
        assertRefused(CoreError.EXPIRED, () -> kept.getFirst().commands(), "outside its run");
        world.despawn(entity);
        assertThat(world.select(Query.all()).entities())
                .map(heir -> world.get(heir, Label.class))
                .containsExactly(new Label(7));
    }

    @Test
    void commandsOfACallbackDuringAnIterationWaitForTheNextFrame() {
        Pushdown<Act> acts = builder.install(schedule);
        reactions.put("enter idle", (self, frame) -> frame.commands().set(self, new Label(7)));
        world.select(Query.all()).forEach(each -> acts.push(each, Act.IDLE));
        assertThat(world.has(entity, Label.class)).isFalse();
        frame();
        assertThat(world.has(entity, Label.class)).isTrue();
    }

    @Test
    void changedSeesAMoveButNotATick() {
        builder.startingIn(Act.IDLE).install(schedule);
        schedule.system("watch").where(Query.all().changed(Brain.class)).forEach((_, _) -> log.add("changed"));
        script.addAll(List.of(Move.stay(), Move.stay(), Move.pop()));
        IntStream.range(0, 3).forEach(_ -> frame());
        assertLog(
                "frame 1; enter idle; update idle; changed; frame 2; update idle; frame 3; update idle; leave idle; changed");
    }

    @Test
    void workerChangesOnlyTheStackThatItVisitsAndDeclared() {
        Pushdown<Act> acts = builder.install(schedule);
        Entity other = world.spawn(new Label(0));
        schedule.system("undeclared").concurrent().forEach(Brain.class, (self, _, _) -> acts.push(self, Act.IDLE));
        assertRefused(CoreError.UNDECLARED_ACCESS, this::frame, ".writes(Brain.class)");
        schedule.remove("undeclared");
        schedule.system("reaching")
                .concurrent()
                .writes(Brain.class)
                .forEach(Label.class, (_, _, _) -> acts.push(entity, Act.IDLE));
        assertRefused(CoreError.UNDECLARED_ACCESS, this::frame, "Brain");
        assertThat(acts.stack(entity)).isEmpty();
        assertRefused(CoreError.MISSING_COMPONENT, () -> acts.push(other, Act.IDLE), "Brain");
    }

    @Test
    void timerDoesNotDriftWhereAFloatWould() {
        Pushdown<Act> acts =
                Pushdown.builder(Brain.class, Act.class).startingIn(Act.IDLE).install(schedule);
        schedule.advance(1 << 20);
        IntStream.range(0, 64).forEach(_ -> frame());
        assertThat(acts.time(entity)).isEqualTo((1 << 20) + 1f);
    }

    @Test
    void entityCanHaveTheStacksOfTwoMachines() {
        Pushdown<Act> acts = builder.install(schedule);
        Pushdown<Act> reflexes =
                Pushdown.builder(Nerves.class, Act.class).named("reflexes").install(schedule);
        world.set(entity, new Nerves());
        acts.push(entity, Act.WALK);
        reflexes.push(entity, Act.ATTACK);
        world.remove(entity, Nerves.class);
        assertThat(acts.stack(entity)).containsExactly(Act.WALK);
    }

    @Test
    @SuppressWarnings("NullAway") // It is the mistake under test.
    void malformedMachinesAreRefusedByName() {
        assertRefused(CoreError.INVALID_ARGUMENT, () -> builder.depth(128), "depth of 128", "1 to 127");
        assertRefused(StateError.ALREADY_DEFINED, () -> logging(builder), "Act.IDLE already has a behaviour");
        Pushdown.builder(Brain.class, Act.class)
                .state(Act.IDLE, (_, _, _) -> null)
                .startingIn(Act.IDLE)
                .install(schedule);
        assertRefused(StateError.ALREADY_DEFINED, () -> builder.named("second").install(schedule), "the key Brain");
        assertRefused(CoreError.INVALID_ARGUMENT, this::frame, "Act.IDLE returned null");
    }

    private Pushdown.Builder<Act> logging(Pushdown.Builder<Act> machine) {
        for (Act act : Act.values()) {
            machine.state(act, new Behaviour<>() {
                @Override
                public Move<Act> update(Entity self, Frame frame, float time) {
                    note("update", self, frame);
                    return script.isEmpty() ? Move.stay() : script.remove();
                }

                @Override
                public void enter(Entity self, Frame frame, boolean resumed, float time) {
                    note("enter", self, frame);
                }

                @Override
                public void suspend(Entity self, Frame frame) {
                    note("suspend", self, frame);
                }

                @Override
                public void leave(Entity self, Frame frame) {
                    note("leave", self, frame);
                }

                private void note(String callback, Entity self, Frame frame) {
                    String line = callback + " " + act.name().toLowerCase(Locale.ROOT);
                    log.add(line);
                    reactions.getOrDefault(line, (_, _) -> {}).accept(self, frame);
                }
            });
        }
        return machine;
    }
}
