package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.scheduler.Frame;
import org.junit.jupiter.api.Test;

/** The commands of a push made during an iteration wait. They stay with that push through a rewind or a restore. */
class WaitingCommandsTest extends Fixture {
    enum Act {
        SHOUT
    }

    record Brain() {}

    record Noise() {}

    private static final class Shout implements Behaviour<Act> {
        @Override
        public void enter(Entity entity, Frame frame, boolean resumed, float time) {
            frame.commands().set(entity, new Noise());
        }

        @Override
        public Move<Act> update(Entity entity, Frame frame, float time) {
            return Move.stay();
        }
    }

    private final Pushdown<Act> acts = Pushdown.builder(Brain.class, Act.class)
            .state(Act.SHOUT, new Shout())
            .install(schedule);
    private final Entity hero = world.spawn(new Brain());

    @Test
    void goingBackToBeforeThePushUndoesItsCommands() {
        Snapshot saved = Snapshot.of(world);
        Checkpoint checkpoint = Checkpoint.of(world);
        shout();
        assertThat(isNoisyAfter(checkpoint::rewind)).isFalse();
        shout();
        assertThat(isNoisyAfter(() -> saved.restore(world))).isFalse();
    }

    @Test
    void checkpointAfterThePushKeepsItsCommands() {
        shout();
        Checkpoint checkpoint = Checkpoint.of(world);
        schedule.step(1);
        assertThat(isNoisyAfter(checkpoint::rewind)).isTrue();
    }

    @Test
    void snapshotAfterThePushKeepsItsCommands() {
        shout();
        Snapshot saved = Snapshot.of(world);
        schedule.step(1);
        assertThat(isNoisyAfter(() -> saved.restore(world))).isTrue();
    }

    private void shout() {
        world.select(Query.all()).forEach(entity -> acts.push(entity, Act.SHOUT));
    }

    private boolean isNoisyAfter(Runnable goBack) {
        goBack.run();
        schedule.step(1);
        return world.has(hero, Noise.class);
    }
}
