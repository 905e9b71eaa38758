package dev.colonnade.spark.shard;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Shard;
import dev.colonnade.spark.ShardResult;
import dev.colonnade.spark.SparkError;
import dev.colonnade.spark.store.SnapshotStore;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a job's shards on threads, which talk through queues. The first failure interrupts the others. */
public final class LocalShards {
    private final Map<List<Integer>, BlockingQueue<byte[]>> queues = new ConcurrentHashMap<>();
    private final int shards;

    private final class Local implements Shard.Peers {
        private final int shard;

        Local(int shard) {
            this.shard = shard;
        }

        @Override
        public int shard() {
            return shard;
        }

        @Override
        public int shards() {
            return shards;
        }

        @Override
        public void send(int to, byte[] message) {
            queue(shard, to).add(message);
        }

        @Override
        public byte[] receive(int from) throws IOException {
            try {
                return queue(from, shard).take();
            } catch (InterruptedException _) {
                throw new InterruptedIOException("The run was stopped");
            }
        }
    }

    public LocalShards(int shards) {
        if (shards < 1) {
            throw CoreError.INVALID_ARGUMENT.because("The number of shards is " + shards + ".", "Give 1 or more.");
        }
        this.shards = shards;
    }

    public ShardResult run(ShardJob job, @Nullable SnapshotStore store) {
        try (ExecutorService threads = Executors.newThreadPerTaskExecutor(
                Thread.ofPlatform().name("colonnade-shard-", 0).factory())) {
            CompletionService<ShardResult> ended = new ExecutorCompletionService<>(threads);
            List<Future<ShardResult>> runs = IntStream.range(0, shards)
                    .mapToObj(shard -> ended.submit(() -> job.run(new Local(shard), store)))
                    .toList();
            try {
                for (int i = 0; i < shards; i++) {
                    var _ = ended.take().get();
                }
                return runs.getFirst().resultNow();
            } finally {
                threads.shutdownNow();
            }
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case RuntimeException unchecked -> throw unchecked;
                case Error error -> throw error;
                case null, default ->
                    throw CoreError.IO_FAILED.because(
                            "A shard could not use its files: " + e.getCause(), "Check the folder.", e);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw SparkError.JOB_FAILED.because("The run was interrupted.", "Run it again.", e);
        }
    }

    private BlockingQueue<byte[]> queue(int from, int to) {
        return queues.computeIfAbsent(List.of(from, to), _ -> new LinkedBlockingQueue<>());
    }
}
