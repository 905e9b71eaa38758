package dev.colonnade.states.stack;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.spi.EntityWords;
import dev.colonnade.core.spi.RunVisitor;
import dev.colonnade.core.spi.Visit;
import dev.colonnade.scheduler.ForEach;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.Move;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of a machine's system: it advances each top's timer, updates it, and makes the move that it returns. */
public final class Ticker<S extends Enum<S>> implements ForEach.Of0, RunVisitor {
    private final Automaton<S> machine;
    private final EntityWords tops;
    private final Updater[] updaters;

    public Ticker(Automaton<S> machine) {
        this.machine = machine;
        this.tops = machine.stacks.tops;
        this.updaters = Stream.generate(Updater::create)
                .limit(machine.behaviours.length)
                .toArray(Updater[]::new);
    }

    /** Serves a system that visits in an order of its own. */
    @Override
    public void visit(Entity entity, Frame frame) {
        tops.save(Automaton.laneOf(frame), entity.index());
        tick(entity.toLong(), frame, frame.dt());
    }

    @Override
    public void visit(Visit run, Object context) {
        Frame frame = (Frame) context;
        float dt = frame.dt();
        run.save(tops);
        for (int i = 0, size = run.size(); i < size; i++) {
            tick(run.moveTo(i), frame, dt);
        }
    }

    /** The stack's top has been journalled. */
    private void tick(long handle, Frame frame, float dt) {
        long top = tops.get((int) handle);
        if (Entry.phase(top) != Entry.STEADY) {
            top = machine.started(handle, frame);
        }
        if (top == Entry.EMPTY) {
            return;
        }
        double time = Entry.time(top) + dt;
        tops.overwrite((int) handle, Entry.withTime(top, time));
        int state = Entry.state(top);
        Move<?> move = updaters[state].update(machine.behaviours[state], handle, frame, (float) time);
        if (move != StackMove.STAY) {
            apply(handle, frame, move, state);
        }
    }

    @SuppressWarnings("unchecked") // It came from a Behaviour<S>.
    private void apply(long handle, Frame frame, @Nullable Move<?> move, int state) {
        if (move == null) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The update of " + machine.spec.name() + "."
                            + machine.spec.states().get(state) + " returned null.",
                    "Return Move.stay() to keep the state.");
        }
        machine.apply(handle, frame, (Move<S>) move);
    }
}
