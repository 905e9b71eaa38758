package dev.colonnade.core.storage;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Subscription;
import org.jspecify.annotations.Nullable;

/** Says what may be done to a world right now. */
public final class Guard {
    private boolean closed;
    private @Nullable String workers;
    private boolean unreachable;
    private int iterations;
    private @Nullable String system;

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

    public void checkStructural(String operation) {
        if (unreachable || iterations > 0 || system != null) {
            throw unreachable ? unreachable() : structural(operation);
        }
    }

    /** Keeps worker systems from ending a subscription. Ending it after the world has closed stays harmless. */
    public Subscription guarded(Subscription subscription) {
        return () -> {
            if (!closed) {
                checkReachable();
            }
            subscription.unsubscribe();
        };
    }

    public boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
        unreachable = true;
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

    /** Shuts the world's own methods while the named worker systems run, or opens them again. */
    public void lendTo(@Nullable String systems) {
        workers = systems;
        unreachable = closed || systems != null;
    }

    private ColonnadeException unreachable() {
        if (closed) {
            return CoreError.CLOSED.because("The world is closed.", "Close it after its last use.");
        }
        return CoreError.UNDECLARED_ACCESS.because(
                "The world was used directly while worker systems were running: " + workers + ".",
                "In a worker system, use its tick or frame, or drop .concurrent(). From another thread, use the inbox.");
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
