package dev.colonnade.core.facade;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.Query;
import dev.colonnade.core.Replica;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.snapshot.format.FileMedium;
import dev.colonnade.core.snapshot.format.HeapMedium;
import dev.colonnade.core.snapshot.format.Inventory;
import dev.colonnade.core.snapshot.format.Medium;
import dev.colonnade.core.snapshot.format.Scan;
import dev.colonnade.core.snapshot.load.Destination;
import dev.colonnade.core.snapshot.load.Import;
import dev.colonnade.core.snapshot.load.MigrationSpec;
import dev.colonnade.core.snapshot.load.Restore;
import dev.colonnade.core.snapshot.save.IdentityHash;
import dev.colonnade.core.snapshot.save.Saver;
import dev.colonnade.core.snapshot.save.SelectionHash;
import dev.colonnade.core.system.WorldInternals;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A snapshot: where its bytes are, the descriptors that it brings along, and how to adapt it. */
public record SnapshotFacade(
        Medium medium, List<Descriptor<?>> descriptors, boolean isForeign, MigrationSpec migrations)
        implements Snapshot {
    public static Snapshot of(World world, @Nullable List<Entity> entities) {
        Saver saver = Saver.of(engine(world), WorldInternals.of(world), entities);
        return new SnapshotFacade(HeapMedium.written(saver::write), saver.descriptors(), false, MigrationSpec.NONE);
    }

    public static void save(World world, Path file) {
        new FileMedium(file).replace(Saver.of(engine(world), WorldInternals.of(world), null)::write);
    }

    public static Snapshot at(Path file) {
        return new SnapshotFacade(new FileMedium(file), List.of(), true, MigrationSpec.NONE);
    }

    public static Snapshot read(InputStream in) {
        Objects.requireNonNull(in, "in");
        Medium medium = HeapMedium.written(out -> Inventory.copy(Channels.newChannel(in), "The stream", out));
        return new SnapshotFacade(medium, List.of(), true, MigrationSpec.NONE);
    }

    public static long hash(World world) {
        return Saver.hash(engine(world), WorldInternals.of(world));
    }

    public static long hashByIdentity(World world) {
        WorldInternals internals = WorldInternals.of(world);
        if (!internals.engine.storage.identities.areUsed()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The world has no identity component.",
                    "Define one with Component.asIdentity, or use Snapshot.hash.");
        }
        try (IdentityHash hash = new IdentityHash(internals)) {
            return IdentityHash.join(hash.ofEntities(), hash.ofGlobals());
        }
    }

    public static long hashByValue(World world, Query query) {
        return SelectionHash.of(
                engine(world),
                query,
                type -> !type.descriptor.isTransient() && type.layout.type() != Replica.class,
                _ -> true,
                links -> !links.isTransient());
    }

    static Engine engine(World world) {
        return ((WorldFacade) Objects.requireNonNull(world, "world")).engine;
    }

    @Override
    public void save(Path file) {
        new FileMedium(file).replace(medium::copyTo);
    }

    @Override
    public void write(OutputStream out) {
        Objects.requireNonNull(out, "out");
        medium.copyTo(Channels.newChannel(out));
    }

    @Override
    public Snapshot migratedBy(Migrations changes) {
        return new SnapshotFacade(
                medium, descriptors, isForeign, (MigrationSpec) Objects.requireNonNull(changes, "migrations"));
    }

    @Override
    public void restore(World world) {
        var _ = medium.read(in -> new Restore(destination(world), in).run());
        engine(world).observers.announceRewind();
    }

    @Override
    public List<Entity> importInto(World world) {
        return medium.read(in -> new Import(destination(world), in).run());
    }

    @Override
    public Contents contents() {
        return medium.read(Inventory::take);
    }

    @Override
    public void scan(RowVisitor visitor) {
        Objects.requireNonNull(visitor, "visitor");
        var _ = medium.read(in -> Scan.run(in, visitor));
    }

    private Destination destination(World world) {
        return new Destination(engine(world), WorldInternals.of(world), descriptors, isForeign, migrations);
    }
}
