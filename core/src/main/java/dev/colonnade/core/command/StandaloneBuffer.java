package dev.colonnade.core.command;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.Guard;
import dev.colonnade.memory.Failures;
import java.util.ArrayList;
import java.util.List;

/** Commands that their owner applies. */
public final class StandaloneBuffer extends CommandWriter implements CommandBuffer {
    private final Playback playback;
    private final Guard guard;
    private final EntityTable entities;

    /** The epoch that the commands' handles belong to. */
    private long epoch;

    public StandaloneBuffer(Playback playback, Guard guard) {
        this.playback = playback;
        this.guard = guard;
        this.entities = playback.mutator.entities();
    }

    @Override
    public void apply() {
        playback.mutator.perform("apply commands", () -> {
            List<ColonnadeException> failures = new ArrayList<>();
            while (!commands.isEmpty() && epoch == entities.epoch()) {
                playRecorded(failures);
            }
            guard.checkOpen();
            if (!commands.isEmpty()) {
                failures.addFirst(stale());
            }
            Failures.throwFirst(failures);
        });
    }

    @Override
    public void discard() {
        guard.checkWritable();
        // Backwards, so that the slots are used again in the order in which they were claimed.
        for (Command command : commands.reversed()) {
            if (command instanceof Command.Spawn spawn) {
                entities.freeClaim(spawn.claimed(), epoch);
            }
        }
        commands.clear();
    }

    @Override
    void beforeRecording() {
        guard.checkWritable();
        if (!commands.isEmpty() && epoch != entities.epoch()) {
            throw stale();
        }
        epoch = entities.epoch();
    }

    @Override
    long claim() {
        return playback.mutator.claim();
    }

    /** Plays what has been recorded so far. If a command restores or rewinds the world, those after it stay. */
    private void playRecorded(List<ColonnadeException> failures) {
        List<Command> due = List.copyOf(commands);
        long dueIn = epoch;
        commands.clear();
        for (int i = 0; i < due.size(); i++) {
            if (entities.epoch() != dueIn) {
                if (epoch != dueIn) {
                    discard();
                }
                commands.addAll(0, due.subList(i, due.size()));
                epoch = dueIn;
                return;
            }
            playback.play(due.get(i), null, failures);
        }
    }

    private ColonnadeException stale() {
        return CoreError.EXPIRED.because(
                "The buffer holds " + commands.size() + " commands from before a restore or a rewind, whose handles"
                        + " may now mean other entities. None of them was applied.",
                "Call discard() and record them again, or apply the buffer before the restore or rewind.");
    }
}
