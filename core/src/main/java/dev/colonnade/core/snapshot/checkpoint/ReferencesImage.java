package dev.colonnade.core.snapshot.checkpoint;

import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.snapshot.schema.Copier;
import dev.colonnade.core.spi.Image;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Leaf;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.ResourceSpec;
import dev.colonnade.memory.Bits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the resources, the seed and what is inside the components' references. It comes after the
 * {@link EntitiesImage}, which puts back the references themselves. Copiers and codecs are the user's code and may
 * throw, so they run while preparing.
 */
final class ReferencesImage implements Image {
    /** A reference field's value in each row of the table with a signature, or of a sparse type's. */
    private record Column(@Nullable Bits signature, ComponentType type, int leaf, List<@Nullable Object> values) {}

    private record Contents(Map<ResourceCell, Object> resources, List<Column> columns) {}

    private static final Contents EMPTY = new Contents(Map.of(), List.of());

    private final Engine engine;
    private Contents captured = EMPTY;
    private Contents prepared = EMPTY;
    private long seed;

    ReferencesImage(Engine engine) {
        this.engine = engine;
    }

    @Override
    public void prepareCapture() {
        Contents present = new Contents(new LinkedHashMap<>(), new ArrayList<>());
        for (ResourceCell cell : engine.resources.all()) {
            if (cell.value != null) {
                present.resources().put(cell, cell.value);
            }
        }
        engine.storage.tables().forEach(table -> addColumns(table, present.columns()));
        prepared = copy(present);
    }

    @Override
    public void capture() {
        captured = prepared;
        prepared = EMPTY;
        seed = engine.seed;
    }

    @Override
    public void prepareRewind() {
        prepared = copy(captured);
    }

    @Override
    public void rewind() {
        engine.resources.all().forEach(cell -> cell.value = prepared.resources().get(cell));
        for (Column column : prepared.columns()) {
            Bits signature = column.signature();
            Table table =
                    signature == null ? engine.storage.sparse(column.type()) : engine.storage.archetypes.of(signature);
            int position = table.format.firstColumn(column.type()) + column.leaf();
            for (int row = 0; row < table.size(); row++) {
                table.chunkOf(row).references[position][row & Chunk.ROW_MASK] =
                        column.values().get(row);
            }
        }
        prepared = EMPTY;
        engine.seed = seed;
    }

    @Override
    public void release() {
        captured = EMPTY;
        prepared = EMPTY;
    }

    private static void addColumns(Table table, List<Column> columns) {
        for (ComponentType type : table.format.types) {
            for (int leaf = 0; table.size() > 0 && !type.descriptor.isTransient() && leaf < type.leafCount; leaf++) {
                Leaf field = type.layout.leaves().get(leaf);
                if (field.kind() == LeafKind.REFERENCE && field.type() != String.class) {
                    int position = table.format.firstColumn(type) + leaf;
                    List<@Nullable Object> values = new ArrayList<>(table.size());
                    for (int row = 0; row < table.size(); row++) {
                        values.add(table.chunkOf(row).references[position][row & Chunk.ROW_MASK]);
                    }
                    columns.add(new Column(
                            table instanceof Archetype archetype ? archetype.signature : null, type, leaf, values));
                }
            }
        }
    }

    private Contents copy(Contents original) {
        Copier copier = new Copier();
        Contents copy = new Contents(new LinkedHashMap<>(), new ArrayList<>());
        engine.storage.guard.enterIteration();
        try {
            original.resources()
                    .forEach((cell, value) -> copy.resources().put(cell, copy(cell.descriptor, value, copier)));
            for (Column column : original.columns()) {
                Leaf field = column.type().layout.leaves().get(column.leaf());
                List<@Nullable Object> values = new ArrayList<>(column.values().size());
                column.values()
                        .forEach(value ->
                                values.add(copier.copy(column.type().descriptor, field.path(), field.type(), value)));
                copy.columns().add(new Column(column.signature(), column.type(), column.leaf(), values));
            }
        } finally {
            engine.storage.guard.leaveIteration();
        }
        engine.storage.guard.checkOpen();
        return copy;
    }

    private static Object copy(ResourceSpec<?> resource, Object value, Copier copier) {
        return resource.copier().isPresent() || resource.isTransient()
                ? resource.copy(value)
                : Objects.requireNonNull(copier.copy(resource, "", resource.type(), value));
    }
}
