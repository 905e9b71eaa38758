package dev.colonnade.spark.shard;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Shard;
import dev.colonnade.spark.ShardedModel;
import dev.colonnade.spark.SparkError;
import dev.colonnade.spark.store.SnapshotStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** One shard's use of a store. A set is a part from each shard, and then a manifest from shard 0. */
final class SnapshotSets {
    private static final Pattern FILE = Pattern.compile("step-(\\d{12,18})\\.(set|part-\\d+)");

    private final SnapshotStore store;
    private final Shard.Peers exchange;
    private final int model;

    /** The step of the last whole set. */
    private long saved;

    SnapshotSets(SnapshotStore store, Shard.Peers exchange, ShardedModel model, long seed) throws IOException {
        this.store = store;
        this.exchange = exchange;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeLong(seed);
            out.writeObject(model);
        } catch (NotSerializableException e) {
            throw SparkError.NOT_SERIALIZABLE.because(
                    "The model holds a " + e.getMessage() + ", which cannot be serialised.",
                    "Make that in install.",
                    e);
        }
        this.model = Manifest.checksum(bytes.toByteArray(), bytes.size());
    }

    /** Returns the newest whole set. Shard 0 chooses it, so that all resume from the same. */
    Optional<Manifest> newest(long lastStep) throws IOException {
        byte[] chosen = exchange.shard() == 0 ? readNewest() : exchange.receive(0);
        for (int other = 1; exchange.shard() == 0 && other < exchange.shards(); other++) {
            exchange.send(other, chosen);
        }
        Manifest set = Manifest.of(chosen).orElse(null);
        if (set != null && (set.model() != model || set.step() > lastStep)) {
            throw CoreError.SNAPSHOT_MISMATCH.because(
                    set.model() != model
                            ? "The folder holds the snapshots of another model, or of other parameters or another seed."
                            : "The folder holds the snapshots of step " + set.step() + ", which is past step "
                                    + lastStep + ".",
                    "Use an empty folder.");
        }
        return Optional.ofNullable(set);
    }

    void restore(Manifest set, Shard shard) throws IOException {
        int from = shard.borders().get(exchange.shard());
        int to = shard.borders().get(exchange.shard() + 1);
        List<InputStream> parts = new ArrayList<>();
        try {
            for (int part = 0; part < set.borders().size() - 1; part++) {
                if (set.borders().get(part) < to && set.borders().get(part + 1) > from) {
                    parts.add(store.open(name(set.step(), "part-" + part)));
                }
            }
            shard.restore(parts);
        } finally {
            for (InputStream part : parts) {
                part.close();
            }
        }
        saved = set.step();
    }

    void save(long step, Shard shard) throws IOException {
        try (OutputStream out = store.create(name(step, "part-" + exchange.shard()))) {
            shard.save(out);
        }
        // This waits for every shard, so all parts are whole before the manifest says so.
        long[] load = shard.countByLayer();
        if (exchange.shard() == 0) {
            try (OutputStream out = store.create(name(step, "set"))) {
                out.write(new Manifest(step, model, shard.borders(), load).toBytes());
            }
            for (String file : files()) {
                if (stepOf(file) < saved) {
                    store.delete(file);
                }
            }
        }
        saved = step;
    }

    private byte[] readNewest() throws IOException {
        for (String file : files()) {
            if (file.endsWith(".set")) {
                try (InputStream in = store.open(file)) {
                    byte[] bytes = in.readAllBytes();
                    if (Manifest.of(bytes).isPresent()) {
                        return bytes;
                    }
                }
            }
        }
        return new byte[0];
    }

    /** Returns the sets' files, the newest first, and each manifest ahead of its parts. */
    private List<String> files() throws IOException {
        return store.list().stream()
                .filter(FILE.asMatchPredicate())
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private static long stepOf(String file) {
        return Long.parseLong(FILE.matcher(file).replaceFirst("$1"));
    }

    private static String name(long step, String ending) {
        return String.format(Locale.ROOT, "step-%012d.%s", step, ending);
    }
}
