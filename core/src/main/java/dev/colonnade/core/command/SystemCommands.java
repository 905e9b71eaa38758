package dev.colonnade.core.command;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.Actor;
import dev.colonnade.core.change.Spans;
import dev.colonnade.core.mutation.Mutator;

/** The commands that systems issue on one thread during a phase. */
public final class SystemCommands extends CommandWriter {
    final Spans spans = new Spans();
    private final Access access;
    private final Mutator mutator;

    public SystemCommands(Access access, Mutator mutator) {
        this.access = access;
        this.mutator = mutator;
    }

    @Override
    void beforeRecording() {
        Actor actor = access.requireActor();
        if (!spans.isAt(access.task)) {
            actor.noteWrite();
            spans.open(access.task, actor, commands.size());
        }
    }

    @Override
    long claim() {
        Actor actor = access.requireActor();
        if (access.onWorker) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "Worker system '" + actor.name
                            + "' called spawn, whose handle would depend on the threads' timing.",
                    "Use spawnLater, which can pass the handle to a callback.");
        }
        long claimed = mutator.claim();
        actor.onFailure(() -> mutator.forfeit(claimed));
        return claimed;
    }
}
