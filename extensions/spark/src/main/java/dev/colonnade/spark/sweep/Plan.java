package dev.colonnade.spark.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Snapshot;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a sweep's results.
 *
 * @param snapshot the bytes from which every run starts, or none
 * @param points the distinct sets of parameters, encoded
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Plan<P, R>(Simulator<P, R> simulator, byte[] snapshot, List<byte[]> points, int replicates, long seed) {
    private static final int MOST_RUNS = 10_000_000;

    public static <P, R> Plan<P, R> of(Simulator<P, R> simulator, @Nullable Snapshot snapshot) {
        var bytes = new ByteArrayOutputStream();
        if (snapshot != null) {
            snapshot.write(bytes);
        }
        return new Plan<>(simulator, bytes.toByteArray(), List.of(), 1, 0);
    }

    public static void checkRuns(long count) {
        if (count > MOST_RUNS) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    String.format(
                            Locale.ROOT, "A sweep has at most %,d runs, and this needs %,d or more.", MOST_RUNS, count),
                    "Split it into several, which changes no run's seed.");
        }
    }

    public Plan<P, R> over(List<? extends P> parameters) {
        checkRuns((long) parameters.size() * replicates);
        List<byte[]> distinct = parameters.stream()
                .map(each -> ByteBuffer.wrap(simulator.parameters().encode(List.of(each))))
                .distinct()
                .map(ByteBuffer::array)
                .toList();
        return new Plan<>(simulator, snapshot, distinct, replicates, seed);
    }

    public Plan<P, R> replicated(int count) {
        if (count < 1) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A sweep cannot have " + count + " replicates.", "Give 1 or more.");
        }
        checkRuns((long) points.size() * count);
        return new Plan<>(simulator, snapshot, points, count, seed);
    }

    public Plan<P, R> seeded(long seed) {
        return new Plan<>(simulator, snapshot, points, replicates, seed);
    }

    public List<PlannedRun> runs() {
        if (points.isEmpty()) {
            throw CoreError.INVALID_ARGUMENT.because("The sweep has no parameters.", "Give it some with over(list).");
        }
        List<PlannedRun> runs = new ArrayList<>();
        for (byte[] point : points) {
            for (int replicate = 0; replicate < replicates; replicate++) {
                runs.add(new PlannedRun(point, replicate, hash(seed, replicate, point)));
            }
        }
        return runs;
    }

    /** Returns a hash of what all runs share. The points and the replicates may differ between tries. */
    public long fingerprint() {
        String layouts = simulator.parameters().layout() + simulator.results().layout();
        return hash(hash(seed, simulator.isSeries() ? 1 : 0, layouts.getBytes(UTF_8)), 0, snapshot);
    }

    static long hash(long first, int second, byte[] rest) {
        try {
            var digest = MessageDigest.getInstance("SHA-256");
            digest.update(ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                    .putLong(first)
                    .putInt(second)
                    .array());
            return ByteBuffer.wrap(digest.digest(rest)).getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
