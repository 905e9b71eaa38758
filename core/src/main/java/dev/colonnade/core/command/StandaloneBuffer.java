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

    /** Takes the commands that are recorded during a playback. */
    private final List<CommandLog> spareLogs = new ArrayList<>();

    /** What is left of the commands that followed a restore or a rewind: their number, and their claims, last first. */
    private int expired;

    private final List<Long> expiredClaims = new ArrayList<>();

    public StandaloneBuffer(Playback playback, Guard guard) {
        super(playback.writer);
        this.playback = playback;
        this.guard = guard;
        this.entities = playback.mutator.entities();
    }

    @Override
    public void apply() {
        playback.mutator.perform("apply commands", () -> {
            List<ColonnadeException> failures = new ArrayList<>();
            while (size() > 0 && epoch == entities.epoch()) {
                playRecorded(failures);
            }
            guard.checkOpen();
            if (size() > 0) {
                failures.addFirst(stale());
            }
            Failures.throwFirst(failures);
        });
    }

    @Override
    public void discard() {
        guard.checkWritable();
        log.forEachClaim(0, claimed -> entities.freeClaim(claimed, epoch));
        expiredClaims.forEach(claimed -> entities.freeClaim(claimed, epoch));
        log.clear();
        expiredClaims.clear();
        expired = 0;
    }

    @Override
    void checkUsable() {
        guard.checkWritable();
    }

    @Override
    void beforeRecording() {
        if (epoch != entities.epoch()) {
            if (size() > 0) {
                throw stale();
            }
            epoch = entities.epoch();
        }
    }

    @Override
    long claim() {
        return playback.mutator.claim();
    }

    private int size() {
        return log.size() + expired;
    }

    /** Plays what has been recorded so far. If a command restores or rewinds the world, those after it stay. */
    private void playRecorded(List<ColonnadeException> failures) {
        CommandLog due = log;
        long dueIn = epoch;
        log = spareLogs.isEmpty() ? new CommandLog() : spareLogs.removeLast();
        int played = playback.playBuffer(due, failures);
        if (played < due.size()) {
            if (epoch != dueIn) {
                discard();
            }
            expired += due.size() - played;
            due.forEachClaim(played, expiredClaims::add);
            epoch = dueIn;
        }
        due.clear();
        if (log.size() == 0) {
            spareLogs.add(log);
            log = due;
        } else {
            spareLogs.add(due);
        }
    }

    private ColonnadeException stale() {
        return CoreError.EXPIRED.because(
                "The buffer holds " + size() + " commands from before a restore or a rewind, whose handles"
                        + " may now mean other entities. None of them was applied.",
                "Call discard() and record them again, or apply the buffer before the restore or rewind.");
    }
}
