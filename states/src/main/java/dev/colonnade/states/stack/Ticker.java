package dev.colonnade.states.stack;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.attachment.EntityWords;
import dev.colonnade.core.pass.EntityRun;
import dev.colonnade.core.pass.RunVisitor;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.Move;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The body of a machine's system: it advances each top's timer, updates it, and makes the move that it returns. It
 * takes a run of rows one state at a time, since a processor cannot predict which behaviour a row needs.
 */
public final class Ticker<S extends Enum<S>> implements RunVisitor {
    private final Automaton<S> machine;
    private final EntityWords tops;
    private final Updater[] updaters;

    /** By each thread's visit. A thread-local value would stay with its thread, and hold this library's loader. */
    private final Map<EntityRun, StateGroups> groupsOfThread = new ConcurrentHashMap<>();

    private final Function<EntityRun, StateGroups> newGroups;

    public Ticker(Automaton<S> machine) {
        int states = machine.behaviours.length;
        this.machine = machine;
        this.tops = machine.stacks.tops;
        this.updaters = Stream.of(machine.behaviours)
                .map(behaviour -> Updater.BY_BEHAVIOUR.get(behaviour.getClass()))
                .toArray(Updater[]::new);
        this.newGroups = _ -> new StateGroups(states);
    }

    @Override
    public void visit(EntityRun run, Object context) {
        Frame frame = (Frame) context;
        StateGroups groups = groupsOfThread.computeIfAbsent(run, newGroups);
        run.load(tops);
        groups.sort(run.words(), run.size());
        for (int state = 0; state < updaters.length; state++) {
            for (int at = groups.first(state); at != StateGroups.END; ) {
                at = tickSome(state, groups, at, run, frame);
            }
        }
        for (int at = groups.first(updaters.length); at != StateGroups.END; at = groups.next[at]) {
            run.moveTo(at);
            tick(run.handles()[at], frame);
        }
    }

    /** Ticks one or more entities of a state's list, and returns the next. */
    private int tickSome(int state, StateGroups groups, int first, EntityRun run, Frame frame) {
        groups.move = StackMove.STAY;
        MemorySegment page = tops.pageOf((int) run.handles()[first]);
        int at = updaters[state].update(machine.behaviours[state], groups, first, run, frame, page);
        if (groups.move != StackMove.STAY) {
            apply(run.handles()[at], frame, groups.move, state);
        } else if (at == first) {
            // Another entity's update has changed this stack since it was sorted.
            run.moveTo(at);
            tick(run.handles()[at], frame);
        } else {
            return at;
        }
        return groups.next[at];
    }

    /** Ticks a stack in any condition, whose top has been journalled. */
    private void tick(long handle, Frame frame) {
        long top = machine.started(handle, frame);
        if (top == Entry.EMPTY) {
            return;
        }
        double time = Entry.time(top) + frame.dtDouble();
        tops.overwrite((int) handle, Entry.withTime(top, time, Entry.dither(frame.step())));
        int state = Entry.state(top);
        Move<?> move = machine.behaviours[state].update(Entity.fromLong(handle), frame, (float) time);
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
