package dev.colonnade.core.command;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.TaskSpans;
import dev.colonnade.core.mutation.EntityWriter;
import dev.colonnade.core.mutation.Mutator;

/** The commands that systems issue on one thread during a phase. */
public final class SystemCommands extends CommandWriter {
    private static final long NO_RUN = -1;

    final TaskSpans spans = new TaskSpans();

    private final Access access;
    private final Mutator mutator;

    /** The tick of the run that will forfeit its claims if it fails. */
    private long claimingRun = NO_RUN;

    public SystemCommands(Access access, EntityWriter writer, Mutator mutator) {
        super(writer);
        this.access = access;
        this.mutator = mutator;
    }

    /** Gives unused memory back. */
    public void shrink() {
        log.shrink();
    }

    void clear() {
        log.clear();
        spans.clear();
        claimingRun = NO_RUN;
    }

    @Override
    void checkUsable() {
        access.requireSystem();
    }

    @Override
    void beforeRecording() {
        if (!spans.isAt(access.task)) {
            SystemState system = access.requireSystem();
            system.noteWrite();
            spans.open(access.task, system, log.size());
            log.endRun();
        }
    }

    @Override
    void despawning(long handle) {
        if (access.requireSystem().ordered) {
            access.storage.indexes.hide(handle);
        }
    }

    @Override
    long claim() {
        SystemState system = access.requireSystem();
        if (access.onWorker) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "Worker system '" + system.name
                            + "' called spawn, whose handle would depend on the threads' timing.",
                    "Use spawnLater, which can pass the handle to a callback.");
        }
        if (claimingRun != system.tick) {
            claimingRun = system.tick;
            int first = log.size();
            // A system on the calling thread ends before the next starts, so all later commands are then its own.
            system.onFailure(() -> {
                log.forEachClaim(first, mutator::forfeit);
                claimingRun = NO_RUN;
            });
        }
        return mutator.claim();
    }
}
