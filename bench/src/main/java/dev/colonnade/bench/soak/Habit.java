package dev.colonnade.bench.soak;

import dev.colonnade.bench.soak.Trait.Brain;
import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.Behaviour;
import dev.colonnade.states.Move;

/** The behaviour of every pushdown state: it moves at random, and counts its stack's depth in the key. */
final class Habit implements Behaviour<Habit.Act> {
    enum Act {
        IDLE,
        BUSY
    }

    private static final int DEEPEST = 4;

    @Override
    public Move<Act> update(Entity entity, Frame frame, float time) {
        int depth = frame.get(entity, Brain.class).depth();
        return switch (frame.randomInt(8)) {
            case 0 -> depth < DEEPEST ? Move.push(Act.BUSY) : Move.stay();
            case 1 -> depth > 1 ? Move.pop() : Move.stay();
            case 2 -> Move.replace(Act.IDLE);
            default -> Move.stay();
        };
    }

    @Override
    public void enter(Entity entity, Frame frame, boolean resumed, float time) {
        count(entity, frame, resumed ? 0 : 1);
    }

    @Override
    public void leave(Entity entity, Frame frame) {
        count(entity, frame, -1);
    }

    private static void count(Entity entity, Frame frame, int change) {
        frame.set(entity, new Brain(frame.get(entity, Brain.class).depth() + change));
    }
}
