package dev.colonnade.core.command;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.storage.Guard;
import java.util.ArrayList;
import java.util.List;

/** Commands that their owner applies. */
public final class StandaloneBuffer extends CommandWriter implements CommandBuffer {
    private final Playback playback;
    private final Guard guard;

    public StandaloneBuffer(Playback playback, Guard guard) {
        this.playback = playback;
        this.guard = guard;
    }

    @Override
    public void apply() {
        playback.mutator.perform("apply commands", () -> {
            List<ColonnadeException> failures = new ArrayList<>();
            while (!commands.isEmpty()) {
                List<Command> due = List.copyOf(commands);
                commands.clear();
                due.forEach(command -> playback.play(command, null, failures));
            }
            guard.checkOpen();
            if (!failures.isEmpty()) {
                failures.stream().skip(1).forEach(failures.getFirst()::addSuppressed);
                throw failures.getFirst();
            }
        });
    }

    @Override
    void beforeRecording() {
        guard.checkWritable();
    }

    @Override
    long claim() {
        return playback.mutator.claim();
    }
}
