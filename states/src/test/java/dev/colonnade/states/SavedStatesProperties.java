package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Schedule;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SavedStatesProperties {
    enum Phase {
        ONE,
        TWO,
        THREE
    }

    record Brain() {}

    private static final List<Phase> PHASES = List.of(Phase.values());
    private static final StateMachine<Phase> LEVEL =
            StateMachine.of(Phase.class).enteringDefault();
    private static final Transition<Phase> MOVE = StateComponent.of(Phase.class).transition(Phase.ONE, Phase.TWO);

    /** A world that keeps all three kinds of state changing, by its own random numbers. */
    private static final class Game implements AutoCloseable {
        final World world;
        final Schedule schedule;
        final States states;
        final Pushdown<Phase> stacks;
        final List<String> log = new ArrayList<>();

        Game(long seed) {
            world = World.builder().seed(seed).build();
            world.define(Component.of(Phase.class));
            schedule = Schedule.builder(world).threads(1).build();
            states = States.install(schedule, LEVEL);
            var builder = Pushdown.builder(Brain.class, Phase.class)
                    .startingIn(Phase.ONE)
                    .depth(127);
            for (Phase phase : PHASES) {
                states.onEnter(LEVEL, phase, _ -> log.add("enter " + phase));
                builder.state(phase, (_, frame, _) -> switch (frame.randomInt(8)) {
                    case 0, 1 -> Move.push(pick(frame));
                    case 2 -> Move.pop();
                    default -> Move.stay();
                });
            }
            stacks = builder.install(schedule);
            schedule.system("direct").run(this::direct);
            schedule.system("move").forEach(Phase.class, (entity, _, frame) -> {
                if (frame.randomInt(10) == 0 && !MOVE.apply(frame, entity).moved()) {
                    frame.commands().despawn(entity);
                }
            });
        }

        private static Phase pick(Frame frame) {
            return PHASES.get(frame.randomInt(PHASES.size()));
        }

        private void direct(Frame frame) {
            for (int i = 0; i < 5; i++) {
                states.despawnOnExit(frame.commands().spawn(new Brain(), pick(frame)), LEVEL, pick(frame));
                states.despawnOnEnter(frame.commands().spawn(new Brain(), new Disabled()), LEVEL, pick(frame));
            }
            switch (frame.randomInt(3)) {
                case 0 -> states.request(LEVEL, pick(frame));
                case 1 -> states.requestForced(LEVEL, pick(frame));
                default -> {}
            }
        }

        /** Runs some frames, and returns all that could be seen before each. */
        List<String> play() {
            log.clear();
            for (int frame = 0; frame < 6; frame++) {
                log.add(Snapshot.hash(world) + " " + states.current(LEVEL) + states.previous(LEVEL)
                        + states.requested(LEVEL));
                world.select(Query.all().includingDisabled())
                        .forEach(entity -> log.add(entity + " " + world.find(entity, Phase.class) + stacks.stack(entity)
                                + stacks.time(entity)));
                schedule.step(1);
            }
            return List.copyOf(log);
        }

        @Override
        public void close() {
            schedule.close();
            world.close();
        }
    }

    @Property(tries = 20, seed = "1")
    void restoredAndRewoundWorldsContinueLikeTheOriginal(@ForAll long seed, @ForAll @IntRange(max = 12) int frames) {
        try (Game original = new Game(seed);
                Game other = new Game(seed + 1)) {
            original.schedule.step(frames);
            other.schedule.step(7);
            Snapshot snapshot = Snapshot.of(original.world);
            try (Checkpoint checkpoint = Checkpoint.of(original.world)) {
                List<String> future = original.play();
                snapshot.restore(other.world);
                assertThat(other.play()).isEqualTo(future);
                checkpoint.rewind();
                assertThat(original.play()).isEqualTo(future);
            }
        }
    }
}
