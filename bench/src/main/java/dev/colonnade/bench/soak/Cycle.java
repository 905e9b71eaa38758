package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.requireEqual;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The soak's unit of work: churn, a rewind and its replay, a restore, and a shrink, with audits between them. */
final class Cycle {
    private static final int ROUNDS = 3;

    private final Colony colony;
    private final World world;
    private final Checkpoint checkpoint;
    private final SplittableRandom seeds;

    Cycle(Colony colony, long seed) {
        this.colony = colony;
        this.world = colony.world;
        this.checkpoint = Checkpoint.of(world);
        this.seeds = new SplittableRandom(seed);
    }

    void run() {
        churn(seeds.nextLong());
        rewindAndReplay();
        Audit.of(colony);
        colony.client.audit();
        restore();
        world.shrink();
        Audit.of(colony);
        colony.client.audit();
    }

    private void rewindAndReplay() {
        long seed = seeds.nextLong();
        checkpoint.capture();
        Runnable rewindLedger = colony.ledger.save();
        churn(seed);
        long hash = Snapshot.hash(world);
        checkpoint.rewind();
        rewindLedger.run();
        churn(seed);
        requireEqual(Snapshot.hash(world), hash, "hash", "a replay");
    }

    private void restore() {
        Snapshot saved = Snapshot.of(world);
        long hash = Snapshot.hash(world);
        Runnable restoreLedger = colony.ledger.save();
        churn(seeds.nextLong());
        saved.restore(world);
        restoreLedger.run();
        colony.justRestored = true;
        requireEqual(Snapshot.hash(world), hash, "hash", "a restored world");
    }

    private void churn(long seed) {
        Churn churn = new Churn(colony, seed);
        IntStream.range(0, ROUNDS).forEach(_ -> {
            churn.round();
            colony.client.follow();
        });
    }
}
