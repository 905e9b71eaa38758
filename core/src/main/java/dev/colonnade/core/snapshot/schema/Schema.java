package dev.colonnade.core.snapshot.schema;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.ValueDescriptor;
import dev.colonnade.core.snapshot.format.StoredField;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Leaf;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.ResourceSpec;
import dev.colonnade.core.type.RowCodec;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.ValueRules;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A component type or a resource as columns. A resource that is no record or enum, or has a codec for its own class,
 * is one reference field.
 */
public record Schema(
        ValueDescriptor<?> descriptor,
        ValueRules<?> rules,
        @Nullable ComponentType component,
        Layout layout,
        List<Leaf> leaves,
        List<FieldForm> forms) {
    private record Box(@Nullable Object value) {}

    public static Schema of(ComponentType type) {
        return new Schema(
                type.descriptor,
                type.descriptor.rules(),
                type,
                type.layout,
                type.layout.leaves(),
                new FormFinder(type.descriptor).ofLeaves(type.layout, ""));
    }

    public static Schema of(ResourceSpec<?> resource) {
        Class<?> type = resource.type();
        boolean flattens =
                type == Entity.class || type.isEnum() || (type.isRecord() && !Bundle.class.isAssignableFrom(type));
        if (flattens && resource.codec(type).isEmpty()) {
            return new Schema(
                    resource,
                    resource.rules(),
                    null,
                    Shapes.event(type),
                    Shapes.event(type).leaves(),
                    new FormFinder(resource).ofLeaves(Shapes.event(type), ""));
        }
        return new Schema(
                resource,
                resource.rules(),
                null,
                Shapes.layout(Box.class),
                List.of(new Leaf("value", LeafKind.REFERENCE, type)),
                List.of(new FormFinder(resource).ofReference("value", type, type)));
    }

    public String name() {
        return descriptor.name();
    }

    /** Names a field for people. */
    public String name(int leaf) {
        return name() + "." + leaves.get(leaf).path();
    }

    public int column(Cells cells, int leaf) {
        return leaf + (component != null && cells instanceof Chunk chunk ? chunk.format.firstColumn(component) : 0);
    }

    /** Returns where a cell is in its cells' memory. */
    public long offset(Cells cells, int leaf, int row) {
        return cells.offsets[column(cells, leaf)]
                + (long) row * leaves.get(leaf).kind().width();
    }

    /** Returns the error for a reference field that has no codec. */
    public ColonnadeException noCodec(FieldForm.Unstorable field) {
        return CoreError.NO_CODEC.because(
                name() + "." + field.path() + " is a " + field.declared().getTypeName()
                        + ", for which there is no codec.",
                "Define " + name() + " with .withCodec(" + field.type().getSimpleName()
                        + ".class, ...), or with .notSaved().");
    }

    /** Describes the leaves as a snapshot would. */
    public List<StoredField> fields() {
        return forms.stream().map(FieldForm::stored).toList();
    }

    /** Builds a value, which runs its constructor. */
    public Object read(Cells cells, int row) {
        Object value = layout.codec().read(cells, column(cells, 0), row);
        return value instanceof Box box ? RowCodec.present(box.value(), name()) : value;
    }

    public void write(Cells cells, int row, Object value) {
        layout.codec().write(cells, column(cells, 0), row, layout.type() == Box.class ? new Box(value) : value);
    }

    /** Returns one row of columns for a resource's value. */
    public RowList scratch(Arena arena) {
        Cells cells = new Cells();
        cells.data = arena.allocate((long) Long.BYTES * leaves.size(), Long.BYTES);
        cells.offsets =
                IntStream.range(0, leaves.size()).map(leaf -> leaf * Long.BYTES).toArray();
        cells.references = new Object[leaves.size()][1];
        return RowList.of(cells);
    }
}
