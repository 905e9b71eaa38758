package dev.colonnade.states.stack;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.system.HasThreadContext;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.Behaviour;
import dev.colonnade.states.Move;
import dev.colonnade.states.Pushdown;
import dev.colonnade.states.StateError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One pushdown machine in one world: the order in which its stacks change and its behaviours are called. */
public final class Automaton<S extends Enum<S>> {
    public final PushdownSpec<S> spec;

    /** The hooks on the key, which outlive the system and end when the machine is installed again. */
    public final List<Subscription> hooks = new ArrayList<>();

    /** Whether the machine's system has left its schedule. */
    public boolean detached;

    /** The machine as users see it. */
    public @Nullable Pushdown<S> facade;

    final Stacks stacks;

    final Behaviour<?>[] behaviours;

    Automaton(PushdownSpec<S> spec, Stacks stacks) {
        this.spec = spec;
        this.stacks = stacks;
        this.behaviours = spec.behaviours().toArray(Behaviour<?>[]::new);
    }

    /** Makes a move, or throws and leaves the stack as it was. Only an {@code enter} that throws comes too late for that. */
    public void apply(long handle, Frame frame, Move<S> move) {
        Entity entity = Entity.fromLong(handle);
        Object key = frame.get(entity, spec.key());
        long expected = peek(handle);
        check(entity, expected, move);
        // The world checks that the running system may write it, and marks it as changed.
        frame.set(entity, key);
        long top = started(handle, frame);
        if (top != expected) {
            // The first state's enter changed the stack.
            check(entity, top, move);
        }
        switch ((StackMove<S>) move) {
            case StackMove.Push<S>(S state) -> push(entity, frame, top, state);
            case StackMove.Pop<S>() -> succeed(entity, frame, top, stacks.below(handle, top), true);
            case StackMove.Replace<S>(S state) -> succeed(entity, frame, top, entry(state, Entry.depth(top)), false);
            case StackMove.Stay<S>() -> {}
        }
    }

    /** Leaves every state from the top down, even if some throw, because the stack's key is being removed. */
    public void unwind(long handle, Frame frame) {
        try {
            leaveFrom(stacks.top(handle), Entity.fromLong(handle), frame);
        } finally {
            stacks.markRemoved(handle);
        }
    }

    /** Forgets an earlier stack, because the key was added. */
    public void renew(long handle) {
        if (Entry.phase(stacks.tops.get((int) handle)) == Entry.REMOVED) {
            stacks.tops.overwrite((int) handle, Entry.NEW);
        }
    }

    public List<S> states(long handle) {
        return LongStream.of(stacks.entries(handle, peek(handle)))
                .mapToObj(this::stateOf)
                .toList();
    }

    public Optional<S> top(long handle) {
        long top = peek(handle);
        return Entry.depth(top) == 0 ? Optional.empty() : Optional.of(stateOf(top));
    }

    public float time(long handle) {
        long top = peek(handle);
        return Entry.depth(top) == 0 ? 0 : (float) Entry.time(top);
    }

    /** Returns a stack's top, or what it will be once the stack has started. */
    private long peek(long handle) {
        long top = stacks.top(handle);
        return top == Entry.NEW ? spec.start() : top;
    }

    /** Returns a stack's top, after entering its first state if that is still to do. */
    long started(long handle, Frame frame) {
        if (stacks.top(handle) == Entry.NEW) {
            enter(Entity.fromLong(handle), frame, spec.start(), false);
        }
        return stacks.top(handle);
    }

    private void push(Entity entity, Frame frame, long top, S state) {
        int depth = Entry.depth(top);
        if (depth > 0) {
            stacks.covered[depth - 1].set(threadContextOf(frame), entity.index(), top);
        }
        if (depth == 0 || giveWay(entity, frame, top, Entry.SUSPENDING)) {
            enter(entity, frame, entry(state, depth + 1), false);
        }
    }

    private void succeed(Entity entity, Frame frame, long top, long successor, boolean resumed) {
        if (giveWay(entity, frame, top, Entry.LEAVING)) {
            enter(entity, frame, successor, resumed);
        }
    }

    /** Suspends or leaves the top with the stack locked, and returns false if the callback removed the stack. */
    private boolean giveWay(Entity entity, Frame frame, long top, int phase) {
        long locked = Entry.withPhase(top, phase);
        stacks.tops.set(threadContextOf(frame), entity.index(), locked);
        try {
            if (phase == Entry.LEAVING) {
                behaviours[Entry.state(top)].leave(entity, frame);
            } else {
                behaviours[Entry.state(top)].suspend(entity, frame);
            }
            return stacks.tops.get(entity.index()) == locked;
        } finally {
            if (stacks.tops.get(entity.index()) == locked) {
                // Undoing the lock restores this very word, so it needs no journal entry, which could fail.
                stacks.tops.overwrite(entity.index(), top);
            }
        }
    }

    private void enter(Entity entity, Frame frame, long entry, boolean resumed) {
        stacks.tops.set(threadContextOf(frame), entity.index(), entry);
        if (entry != Entry.EMPTY) {
            behaviours[Entry.state(entry)].enter(entity, frame, resumed, (float) Entry.time(entry));
        }
    }

    private void leaveFrom(long top, Entity entity, Frame frame) {
        if (Entry.depth(top) == 0) {
            return;
        }
        try {
            // A state whose own leave despawned the entity has been left already.
            if (Entry.phase(top) != Entry.LEAVING) {
                stacks.tops.overwrite(entity.index(), Entry.withPhase(top, Entry.LEAVING));
                behaviours[Entry.state(top)].leave(entity, frame);
            }
        } finally {
            leaveFrom(stacks.below(entity.toLong(), top), entity, frame);
        }
    }

    private void check(Entity entity, long top, Move<S> move) {
        if (Entry.phase(top) != Entry.STEADY) {
            throw StateError.STACK_BUSY.because(
                    describe(entity) + " was changed while it was suspending a state, leaving one or being removed.",
                    "Change it from enter or update.");
        }
        int depth = Entry.depth(top);
        if (depth == 0 && !(move instanceof StackMove.Push)) {
            throw StateError.STACK_EMPTY.because(
                    describe(entity) + " is empty.", "Push a state first, or ask for its top.");
        }
        if (depth == spec.depth() && move instanceof StackMove.Push<S>(S state)) {
            throw StateError.STACK_FULL.because(
                    describe(entity) + " has no room for " + state + ": it holds " + states(entity.toLong()) + ".",
                    "Pop or replace a state, or raise depth(" + depth + ").");
        }
        S next = move instanceof StackMove.Push<S>(S state)
                ? state
                : move instanceof StackMove.Replace<S>(S state) ? state : null;
        if (next != null && depth > 0) {
            spec.states().checkAllows(Entry.state(top), spec.states().indexOf(next));
        }
    }

    private long entry(S state, int depth) {
        return Entry.of(spec.states().indexOf(state), depth, 0);
    }

    private S stateOf(long entry) {
        return spec.states().get(Entry.state(entry));
    }

    private String describe(Entity entity) {
        return "The '" + spec.name() + "' stack of " + entity;
    }

    static @Nullable ThreadContext threadContextOf(Frame frame) {
        return frame instanceof HasThreadContext running ? running.threadContext() : null;
    }
}
