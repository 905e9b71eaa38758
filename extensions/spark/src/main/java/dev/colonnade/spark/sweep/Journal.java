package dev.colonnade.spark.sweep;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.spark.SparkError;
import dev.colonnade.spark.store.SnapshotStore;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * The finished runs of an unfinished sweep, in a folder of parts. A part is written once under a name of its own, and is
 * ignored unless its checksum holds, so writers need no lock and no rename. A run may be in several, with the same bytes.
 */
public final class Journal {
    /** Follows the name of the results in that of the folder. */
    public static final String FOLDER_SUFFIX = ".runs";

    private static final String PART_SUFFIX = ".part";
    /** The work that a killed writer may lose. Quick runs share a part, as a file for each would cost more than they do. */
    private static final Duration SAVE_PERIOD = Duration.ofMillis(500);

    private final SnapshotStore store;
    private final long fingerprint;
    private final String prefix;
    private final List<Outcome.Finished> unsaved = new ArrayList<>();
    private long savedAt = System.nanoTime();

    /** Opens the parts whose names have a prefix, which those that it writes get too. */
    public Journal(SnapshotStore store, long fingerprint, String prefix) {
        this.store = store;
        this.fingerprint = fingerprint;
        this.prefix = prefix;
    }

    public static void checkName(String results) {
        if (!results.endsWith(".parquet")) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A sweep writes Parquet, and '" + results + "' does not end in .parquet.",
                    "Give a name that does.");
        }
    }

    public static ColonnadeException failure(Object results, IOException cause) {
        return CoreError.IO_FAILED.because(
                "The sweep cannot use " + results + ", or its folder of runs: " + cause + ".",
                "Check the name, the permissions and the free space, and run it again to go on.",
                cause);
    }

    static ColonnadeException ofAnotherSweep(String detail) {
        return SparkError.OTHER_SWEEP.because(
                detail,
                "Name another file for the results, or delete the folder beside it that ends in " + FOLDER_SUFFIX
                        + ".");
    }

    public List<String> parts() throws IOException {
        return store.list().stream()
                .filter(name -> name.startsWith(prefix) && name.endsWith(PART_SUFFIX))
                .toList();
    }

    /** Returns a part's runs, or none if its writer was cut off. */
    public List<Outcome.Finished> read(String part) throws IOException {
        ByteBuffer bytes;
        try (InputStream file = store.open(part);
                var in = new GZIPInputStream(file)) {
            bytes = ByteBuffer.wrap(in.readAllBytes());
        } catch (EOFException | ZipException _) {
            return List.of();
        }
        if (bytes.getLong() != fingerprint) {
            throw ofAnotherSweep(
                    "The saved runs are those of a sweep with other fields, another seed or another snapshot.");
        }
        List<Outcome.Finished> runs = new ArrayList<>();
        while (bytes.hasRemaining()) {
            long seed = bytes.getLong();
            byte[] series = new byte[bytes.getInt()];
            bytes.get(series);
            runs.add(new Outcome.Finished(seed, series));
        }
        return runs;
    }

    public void add(Outcome.Finished run) {
        unsaved.add(run);
    }

    public void saveIfDue() throws IOException {
        if (System.nanoTime() - savedAt >= SAVE_PERIOD.toNanos()) {
            save();
        }
    }

    public void save() throws IOException {
        if (unsaved.isEmpty()) {
            return;
        }
        try (OutputStream file = store.create(prefix + UUID.randomUUID() + PART_SUFFIX);
                var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(file)))) {
            out.writeLong(fingerprint);
            for (Outcome.Finished run : unsaved) {
                out.writeLong(run.seed());
                out.writeInt(run.series().length);
                out.write(run.series());
            }
        }
        unsaved.clear();
        savedAt = System.nanoTime();
    }
}
