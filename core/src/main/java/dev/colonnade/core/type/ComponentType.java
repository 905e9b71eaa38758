package dev.colonnade.core.type;

import org.jspecify.annotations.Nullable;

/** A component type as one world knows it. */
public final class ComponentType {
    /** The type's bit in this world's archetypes. */
    public final int id;

    public final Layout layout;
    public final ComponentSpec<?> descriptor;
    public final boolean sparse;
    public final boolean validated;
    public final int leafCount;

    public final ColumnTable columns;

    /** What the index has yet to read, if the type has one. It follows the change ticks, so those are always kept. */
    public final @Nullable WrittenRows written;

    /** Only this type, for the methods that take several. */
    public final ComponentType[] alone = {this};

    /** Whether a column of change ticks follows the leaves. Only the storage changes it, together with the columns. */
    public boolean tracksChanged;

    /** Whether a column of ticks for additions comes last. */
    public boolean tracksAdded;

    /** Whether it has {@code onSet} hooks, which makes it track changes. */
    public boolean observed;

    ComponentType(int id, Layout layout, ComponentSpec<?> descriptor) {
        this.id = id;
        this.layout = layout;
        this.descriptor = descriptor;
        this.sparse = descriptor.isSparse();
        this.validated = descriptor.validator().isPresent();
        this.leafCount = layout.leaves().size();
        this.columns = new ColumnTable(layout);
        this.written = descriptor.indexedLeaves().isEmpty() ? null : new WrittenRows();
        this.tracksChanged = written != null;
    }

    public String name() {
        return descriptor.name();
    }

    public boolean isIndexed(int leaf) {
        return descriptor.indexedLeaves().contains(leaf);
    }

    public int width(int leaf) {
        return layout.leaves().get(leaf).kind().width();
    }

    /** Returns how many columns after the type's first one its change ticks are. */
    public int changedColumn() {
        return leafCount;
    }

    public int addedColumn() {
        return tracksChanged ? leafCount + 1 : leafCount;
    }

    public int columnCount() {
        return tracksAdded ? addedColumn() + 1 : addedColumn();
    }

    public void validate(Object value) {
        if (validated) {
            descriptor.rules().validate(value);
        }
    }
}
