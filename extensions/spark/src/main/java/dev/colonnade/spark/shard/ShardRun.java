package dev.colonnade.spark.shard;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Shard;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.spark.ShardResult;
import dev.colonnade.spark.ShardedModel;
import dev.colonnade.spark.store.SnapshotStore;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A sharded run's settings, and what each of its shards does. */
public record ShardRun(ShardedModel model, long seed, long steps, int saveEvery, int threads) implements ShardJob {
    public ShardRun {
        Objects.requireNonNull(model, "model");
        if (steps < 0 || saveEvery < 1 || threads < 1) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A run has " + steps + " steps on " + threads + " threads, and saves every " + saveEvery + ".",
                    "Give 0 or more steps, and 1 or more for the others.");
        }
    }

    public ShardResult runWhole() {
        try (World world = World.builder().seed(seed).build()) {
            Schedule schedule = install(world);
            model.populate(world, _ -> true);
            long start = System.nanoTime();
            for (long step = 0; step < steps; step++) {
                schedule.step(1);
            }
            double seconds = secondsSince(start);
            return new ShardResult(0, steps, world.stats().entities(), Snapshot.hashByIdentity(world), seconds);
        }
    }

    @Override
    public ShardResult run(Shard.Peers exchange, @Nullable SnapshotStore store) throws IOException {
        try (World world = World.builder().seed(seed).build()) {
            return run(world, exchange, store == null ? null : new SnapshotSets(store, exchange, model, seed));
        } catch (ColonnadeException e) {
            // A connection that is lost within a frame fails a system, but is no fault of the model.
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof ColonnadeException known
                        && known.code() == CoreError.IO_FAILED
                        && known.getCause() instanceof IOException lost) {
                    throw lost;
                }
            }
            throw e;
        }
    }

    private ShardResult run(World world, Shard.Peers exchange, @Nullable SnapshotSets sets) throws IOException {
        Manifest last = sets == null ? null : sets.newest(steps).orElse(null);
        Shard shard = Shard.of(world, exchange, model.halo(), last == null ? new long[0] : last.load());
        Schedule schedule = install(world);
        if (sets != null && last != null) {
            sets.restore(last, shard);
        } else {
            model.populate(world, shard::owns);
            shard.start();
        }
        long first = last == null ? 0 : last.step();
        long start = System.nanoTime();
        for (long step = first + 1; step <= steps; step++) {
            shard.step(() -> schedule.step(1));
            if (sets != null && step % saveEvery == 0) {
                sets.save(step, shard);
            }
        }
        double seconds = secondsSince(start);
        return new ShardResult(first, steps, LongStream.of(shard.countByLayer()).sum(), shard.hash(), seconds);
    }

    private Schedule install(World world) {
        Schedule schedule = Schedule.builder(world).threads(threads).build();
        model.install(schedule);
        schedule.initialize();
        return schedule;
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }
}
