package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Entity;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.resource.ResourceSlot;
import dev.colonnade.core.snapshot.format.BlockWriter;
import dev.colonnade.core.snapshot.format.Catalog;
import dev.colonnade.core.snapshot.format.Medium;
import dev.colonnade.core.snapshot.format.StoredRelation;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.spi.Host;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.type.ComponentType;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Writes a snapshot's parts in order. The bytes depend only on the state, not on the order in which types were met. */
public final class Saver {
    private final Engine engine;
    private final Host host;
    private final Scope scope;
    private final boolean forHash;
    private final Extract extract;
    private final List<ResourceSlot> resources;
    private final List<EdgeTable> relations;
    private final Map<ComponentType, Schema> schemas = new HashMap<>();

    private Saver(Engine engine, Host host, @Nullable List<Entity> selection, boolean forHash) {
        this.engine = engine;
        this.host = host;
        this.forHash = forHash;
        this.scope = new Scope(engine.storage, selection);
        this.extract = new Extract(engine.storage, scope, !forHash);
        this.resources = engine.resources.slots().stream()
                .filter(slot -> scope.isWholeWorld && slot.value != null && !slot.descriptor.isTransient())
                .sorted(Comparator.comparing(slot -> slot.descriptor.name()))
                .toList();
        this.relations = engine.relations.tables().stream()
                .filter(edges -> scope.countEdges(edges) > 0)
                .toList();
    }

    /** Prepares to save some entities, or with null the whole world. */
    public static Saver of(Engine engine, Host host, @Nullable List<Entity> selection) {
        if (selection == null) {
            if (engine.access.actor != null || engine.mutator.hooks.isFiring()) {
                throw CoreError.STRUCTURAL_CHANGE.because(
                        "A system or a hook tried to save the whole world, halfway through its own changes.",
                        "Save between frames, from the inbox, or with commands().run.");
            }
            host.sections().forEach(Section::prepare);
        }
        return new Saver(engine, host, selection, false);
    }

    /** Joins two checksums with different polynomials, both of which the processor computes. */
    public static long hash(Engine engine, Host host) {
        CRC32 second = new CRC32();
        int first = Medium.despiteInterrupt(() -> new Saver(engine, host, null, true)
                .write(Channels.newChannel(new CheckedOutputStream(OutputStream.nullOutputStream(), second))));
        return (long) first << 32 | second.getValue();
    }

    /** Returns the descriptors of the types that are saved. */
    public List<Descriptor<?>> descriptors() {
        return Stream.<Descriptor<?>>concat(
                        extract.counts.keySet().stream().map(type -> type.descriptor),
                        resources.stream().map(slot -> slot.descriptor))
                .toList();
    }

    /** Writes the snapshot and returns its last checksum. */
    public int write(WritableByteChannel channel) {
        // Codecs are the user's code.
        engine.storage.guard.enterIteration();
        try (BlockWriter out = new BlockWriter(channel)) {
            ColumnWriter columns = new ColumnWriter(out, scope, forHash);
            catalog().write(out);
            writeEntities(out, columns);
            writeResources(out, columns);
            writeSections(out);
            out.endPart();
            return out.checksum();
        } catch (IllegalStateException e) {
            throw engine.storage.guard.explain(e);
        } finally {
            engine.storage.guard.leaveIteration();
        }
    }

    private Catalog catalog() {
        List<StoredType> components = new ArrayList<>();
        extract.counts.forEach((type, count) -> components.add(new StoredType(
                type.name(),
                type.descriptor.version(),
                type.sparse,
                count,
                schema(type).fields())));
        List<StoredType> values = resources.stream()
                .map(slot -> new StoredType(
                        slot.descriptor.name(),
                        slot.descriptor.version(),
                        false,
                        1,
                        Schema.of(slot.descriptor).fields()))
                .toList();
        List<StoredRelation> edges = relations.stream()
                .map(table -> new StoredRelation(table.relation, scope.countEdges(table)))
                .toList();
        return new Catalog(
                scope.isWholeWorld,
                scope.isWholeWorld ? engine.seed : 0,
                extract.entities(),
                components,
                values,
                edges);
    }

    private Schema schema(ComponentType type) {
        return schemas.computeIfAbsent(type, Schema::of);
    }

    private void writeEntities(BlockWriter out, ColumnWriter columns) {
        writeGenerations(out);
        Map<ComponentType, Integer> positions = new HashMap<>();
        extract.counts.keySet().forEach(type -> positions.put(type, positions.size()));
        out.writeInt(extract.tables.size());
        extract.tables.forEach((types, rows) -> {
            out.writeInt(types.size());
            types.forEach(type -> out.writeInt(Objects.requireNonNull(positions.get(type))));
            out.writeInt(rows.size());
            columns.writeEntities(rows, types.stream().map(this::schema).toList());
        });
        extract.sparseSets.forEach((type, rows) -> columns.writeEntities(rows, List.of(schema(type))));
        IntArrayList free = scope.freeSlots();
        out.writeInt(free.size());
        free.each(out::writeInt);
        for (EdgeTable edges : relations) {
            scope.forEachEdge(edges, (source, target) -> {
                out.writeInt(source);
                out.writeInt(target);
            });
        }
        out.endPart();
    }

    private void writeGenerations(BlockWriter out) {
        int slots = scope.slots();
        int[] batch = new int[Math.min(slots, Catalog.BATCH_ROWS)];
        out.writeInt(slots);
        for (int first = 0; first < slots; first += batch.length) {
            int count = Math.min(batch.length, slots - first);
            for (int i = 0; i < count; i++) {
                batch[i] = scope.generation(first + i);
            }
            out.writeCells(MemorySegment.ofArray(batch), 0, Integer.BYTES, count);
        }
    }

    private void writeResources(BlockWriter out, ColumnWriter columns) {
        try (Arena arena = Arena.ofConfined()) {
            for (ResourceSlot slot : resources) {
                Schema type = Schema.of(slot.descriptor);
                RowList value = type.scratch(arena);
                value.forEach((cells, row) -> type.write(cells, row, Objects.requireNonNull(slot.value)));
                columns.writeColumns(value, type);
            }
        }
        out.endPart();
    }

    private void writeSections(BlockWriter out) {
        for (Section section : host.sections()) {
            if (scope.isWholeWorld || section.isPerEntity()) {
                out.writeString(section.name());
                out.writeByte(section.isPerEntity() ? 1 : 0);
                section.save(new SectionOutput(out, scope));
                out.endPart();
            }
        }
    }
}
