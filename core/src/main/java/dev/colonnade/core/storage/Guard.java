package dev.colonnade.core.storage;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Subscription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says what may be done to a world right now. */
public final class Guard {
    /** Where the subscriptions go that a plugin makes, while it is being installed. */
    public @Nullable List<Subscription> recording;

    /** Whether a shard is in a frame, where the user's code outside worker systems is the same on every shard. */
    public boolean replicated;

    private boolean closed;
    private @Nullable String workers;
    private boolean unreachable;
    private int iterations;
    private @Nullable String system;
    private @Nullable String conditionOf;
    private boolean unwritable;

    public void checkReachable() {
        if (unreachable) {
            throw unreachable();
        }
    }

    public void checkOpen() {
        if (closed) {
            throw unreachable();
        }
    }

    /** Returns what to throw for a failed access to memory, which a callback may have freed by closing the world. */
    public RuntimeException explain(IllegalStateException failure) {
        return closed ? unreachable() : failure;
    }

    public void checkWritable() {
        if (unwritable) {
            throw unwritable();
        }
    }

    /** As {@link #checkWritable}, for code that worker systems may also run. */
    public void checkOutsideConditions() {
        if (conditionOf != null) {
            throw unwritable();
        }
    }

    public void checkStructural(String operation) {
        if (unwritable || iterations > 0 || system != null) {
            throw unwritable ? unwritable() : structural(operation);
        }
        checkNotReplicated(operation);
    }

    /** Comes before code outside worker systems touches entities, of which a shard has only some. */
    public void checkNotReplicated(String operation) {
        if (replicated && workers == null) {
            throw replicatedAccess(operation);
        }
    }

    public ColonnadeException replicatedAccess(String operation) {
        return ShardRegion.refusal(
                operation + (system == null ? " during a frame" : " in system '" + system + "'"),
                "Each shard has only some entities. Read them in an update or a concurrent forEach, add up with a reduction, and change them through commands.");
    }

    /** Runs an action as the user's code on a shard, or as the shard's own. */
    public void replicating(boolean usersCode, Runnable action) {
        boolean before = replicated;
        replicated = usersCode;
        try {
            action.run();
        } finally {
            replicated = before;
        }
    }

    /** As {@link #checkStructural(String)}, for an operation that has no command of its own. */
    public void checkStructural(String operation, String remedy) {
        checkWritable();
        if (iterations > 0 || system != null) {
            throw CoreError.STRUCTURAL_CHANGE.because(structural(operation).detail(), remedy);
        }
        checkNotReplicated(operation);
    }

    /** Keeps worker systems from ending a subscription. Ending it after the world has closed stays harmless. One that a plugin's install makes ends with that plugin. */
    public Subscription guarded(Subscription subscription) {
        endWithPlugin(subscription);
        return () -> {
            if (!closed) {
                checkReachable();
            }
            subscription.unsubscribe();
        };
    }

    /** Makes something a part of the plugin that is being installed, if one is. */
    public void endWithPlugin(Subscription part) {
        if (recording != null) {
            recording.add(part);
        }
    }

    public boolean areWorkersRunning() {
        return workers != null;
    }

    public boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
        unreachable = true;
        unwritable = true;
    }

    /** Returns whether no iteration, and no system that has to use commands, is under way. */
    public boolean allowsStructural() {
        return !unwritable && iterations == 0 && system == null;
    }

    /** Runs an action with the world's structure frozen. */
    public void iterate(Runnable action) {
        enterIteration();
        try {
            action.run();
        } finally {
            leaveIteration();
        }
    }

    public void enterIteration() {
        iterations++;
    }

    public void leaveIteration() {
        iterations--;
    }

    /** Names the running system that has to use commands, or none. */
    public void deferFor(@Nullable String name) {
        system = name;
    }

    /** Makes the world's own methods throw while the named worker systems run. Null ends that. */
    public void lockForWorkers(@Nullable String systems) {
        workers = systems;
        unreachable = closed || systems != null;
        unwritable = unreachable || conditionOf != null;
    }

    /** Makes the world read-only while the named system's conditions are asked, or writable again. */
    public void freezeFor(@Nullable String name) {
        conditionOf = name;
        unwritable = unreachable || name != null;
    }

    private ColonnadeException unwritable() {
        return unreachable
                ? unreachable()
                : CoreError.UNDECLARED_ACCESS.because(
                        "A condition of system '" + conditionOf + "' tried to change the world.",
                        "A runIf condition only reads. Make the change in a system, where a failure undoes it.");
    }

    private ColonnadeException unreachable() {
        if (closed) {
            return CoreError.CLOSED.because("The world is closed.", "Close it after its last use.");
        }
        return CoreError.UNDECLARED_ACCESS.because(
                "The world was used directly while worker systems were running: " + workers + ".",
                "In a worker system, use tick.get, tick.resource or frame.select, and tick.target(entity, Relation.PARENT) for a parent."
                        + " Walk edges with tick.children, tick.sources and tick.linked."
                        + " From another thread, use schedule.inbox().");
    }

    private ColonnadeException structural(String operation) {
        if (system != null) {
            return CoreError.STRUCTURAL_CHANGE.because(
                    "System '" + system + "' tried to " + operation + " directly.",
                    "Use frame.commands(), or make it a run system with .rollback(false).");
        }
        return CoreError.STRUCTURAL_CHANGE.because(
                "Cannot " + operation + " during an iteration.",
                "Queue it in commands (frame.commands() or world.newCommandBuffer()), or use the selection's batch methods.");
    }
}
