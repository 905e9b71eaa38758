package dev.colonnade.core.command;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.TaskSpans;
import dev.colonnade.core.mutation.Mutator;

/** The commands that systems issue on one thread during a phase. */
public final class SystemCommands extends CommandWriter {
    final TaskSpans spans = new TaskSpans();
    private final Access access;
    private final Mutator mutator;

    public SystemCommands(Access access, Mutator mutator) {
        this.access = access;
        this.mutator = mutator;
    }

    @Override
    void beforeRecording() {
        SystemState systemState = access.requireSystem();
        if (!spans.isAt(access.task)) {
            systemState.noteWrite();
            spans.open(access.task, systemState, commands.size());
        }
    }

    @Override
    long claim() {
        SystemState systemState = access.requireSystem();
        if (access.onWorker) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "Worker system '" + systemState.name
                            + "' called spawn, whose handle would depend on the threads' timing.",
                    "Use spawnLater, which can pass the handle to a callback.");
        }
        long claimed = mutator.claim();
        systemState.onFailure(() -> mutator.forfeit(claimed));
        return claimed;
    }
}
