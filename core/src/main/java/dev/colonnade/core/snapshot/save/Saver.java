package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Entity;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.snapshot.format.BlockWriter;
import dev.colonnade.core.snapshot.format.Catalog;
import dev.colonnade.core.snapshot.format.Medium;
import dev.colonnade.core.snapshot.format.StoredRelation;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.system.WorldInternals;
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
    private final WorldInternals internals;
    private final SavedEntities scope;
    private final boolean forHash;
    private final SavedRows savedRows;
    private final List<ResourceCell> resources;
    private final List<EdgeTable> relations;
    private final List<SavedLinks> links;
    private final Map<ComponentType, Schema> schemas = new HashMap<>();

    private Saver(Engine engine, WorldInternals internals, @Nullable List<Entity> selection, boolean forHash) {
        this.engine = engine;
        this.internals = internals;
        this.forHash = forHash;
        this.scope = new SavedEntities(engine.storage, selection);
        this.savedRows = new SavedRows(engine.storage, scope, !forHash);
        this.resources = engine.resources.all().stream()
                .filter(cell -> scope.isWholeWorld && cell.value != null && !cell.descriptor.isTransient())
                .sorted(Comparator.comparing(cell -> cell.descriptor.name()))
                .toList();
        this.relations = engine.relations.tables().stream()
                .filter(edges -> scope.countEdges(edges) > 0)
                .toList();
        this.links = engine.relations.linkTables().stream()
                .filter(table -> !table.isTransient())
                .map(table -> new SavedLinks(table, scope))
                .filter(saved -> saved.count > 0)
                .toList();
    }

    /** Prepares to save some entities, or with null the whole world. */
    public static Saver of(Engine engine, WorldInternals internals, @Nullable List<Entity> selection) {
        if (selection == null) {
            if (engine.access.systemState != null || engine.mutator.hooks.isFiring()) {
                throw CoreError.STRUCTURAL_CHANGE.because(
                        "A system or a hook tried to save the whole world, halfway through its own changes.",
                        "Save between frames, from the inbox, or with commands().run.");
            }
            internals.sections.all().forEach(Section::prepare);
        }
        return new Saver(engine, internals, selection, false);
    }

    /** Joins two checksums with different polynomials, both of which the processor computes. */
    public static long hash(Engine engine, WorldInternals internals) {
        CRC32 second = new CRC32();
        int first = Medium.despiteInterrupt(() -> new Saver(engine, internals, null, true)
                .write(Channels.newChannel(new CheckedOutputStream(OutputStream.nullOutputStream(), second))));
        return (long) first << 32 | second.getValue();
    }

    /** Returns the descriptors of the types that are saved. */
    public List<Descriptor<?>> descriptors() {
        return Stream.<Descriptor<?>>concat(
                        savedRows.counts.keySet().stream().map(type -> type.descriptor),
                        resources.stream().map(cell -> cell.descriptor))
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
        savedRows.counts.forEach((type, count) -> components.add(new StoredType(
                type.name(),
                type.descriptor.version(),
                type.sparse,
                count,
                schema(type).fields())));
        List<StoredType> values = resources.stream()
                .map(cell -> new StoredType(
                        cell.descriptor.name(),
                        cell.descriptor.version(),
                        false,
                        1,
                        Schema.of(cell.descriptor).fields()))
                .toList();
        List<StoredRelation> edges = relations.stream()
                .map(table -> new StoredRelation(table.relation, scope.countEdges(table)))
                .toList();
        return new Catalog(
                scope.isWholeWorld,
                scope.isWholeWorld ? engine.seed : 0,
                savedRows.entities(),
                components,
                values,
                edges,
                links.stream().map(SavedLinks::describe).toList());
    }

    private Schema schema(ComponentType type) {
        return schemas.computeIfAbsent(type, Schema::of);
    }

    private void writeEntities(BlockWriter out, ColumnWriter columns) {
        writeGenerations(out);
        Map<ComponentType, Integer> positions = new HashMap<>();
        savedRows.counts.keySet().forEach(type -> positions.put(type, positions.size()));
        out.writeInt(savedRows.tables.size());
        savedRows.tables.forEach((types, rows) -> {
            out.writeInt(types.size());
            types.forEach(type -> out.writeInt(Objects.requireNonNull(positions.get(type))));
            out.writeInt(rows.size());
            columns.writeEntities(rows, types.stream().map(this::schema).toList());
        });
        savedRows.sparseSets.forEach((type, rows) -> columns.writeEntities(rows, List.of(schema(type))));
        IntArrayList free = scope.freeSlots();
        out.writeInt(free.size());
        free.each(out::writeInt);
        for (EdgeTable edges : relations) {
            scope.forEachEdge(edges, (source, target) -> {
                out.writeInt(source);
                out.writeInt(target);
            });
        }
        links.forEach(saved -> saved.write(columns));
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
            for (ResourceCell cell : resources) {
                Schema type = Schema.of(cell.descriptor);
                RowList value = type.scratch(arena);
                value.forEach((cells, row) -> type.write(cells, row, Objects.requireNonNull(cell.value)));
                columns.writeColumns(value, type);
            }
        }
        out.endPart();
    }

    private void writeSections(BlockWriter out) {
        for (Section section : internals.sections.all()) {
            if (scope.isWholeWorld || section.isPerEntity()) {
                out.writeString(section.name());
                out.writeByte(section.isPerEntity() ? 1 : 0);
                section.save(new SectionOutput(out, scope, true));
                out.endPart();
            }
        }
    }
}
