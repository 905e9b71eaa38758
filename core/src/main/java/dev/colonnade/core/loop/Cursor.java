package dev.colonnade.core.loop;

import dev.colonnade.core.Entity;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.type.Cells;
import org.jspecify.annotations.Nullable;

/**
 * What a generated loop works on. Each component that the loop touches has a number. The loop reaches most through
 * their columns, and calls back here for those that are sparse or optional.
 */
public abstract class Cursor {
    public Cells cells = new Cells();

    /** Each component's first column in {@link #cells}. */
    public int[] firstColumns = new int[0];

    /** The row that the loop is at. */
    public int row;

    /** The row of the sparse value that was found last. */
    public int sparseRow;

    /** What to add to a row to get the index that a generating function is given. */
    public int base;

    protected Cursor() {}

    /** Moves to the next row of an ordered visit, which may be in any chunk, and returns whether there is one. */
    public boolean advance() {
        throw new UnsupportedOperationException("These rows have no order");
    }

    /** Returns the entity of one of the current chunk's rows. */
    public Entity entity(int at) {
        throw new UnsupportedOperationException("These rows belong to no entity");
    }

    /** Returns the table that turns the slots in column 0 into handles. */
    public EntityTable entityTable() {
        throw new UnsupportedOperationException("These rows belong to no entity");
    }

    /** Returns the handles of the rows to run, the first at index 0, or null if looking each up is as quick. */
    public long @Nullable [] handles() {
        throw new UnsupportedOperationException("These rows belong to no entity");
    }

    /** Returns the cells that hold a row's value of a sparse component, and sets {@link #sparseRow}. */
    public Cells findSparse(int component, int at) {
        throw new UnsupportedOperationException("These rows have no sparse values");
    }

    /** As {@link #findSparse}, for a value that the loop then stores. */
    public Cells beginSparseWrite(int component, int at) {
        throw new UnsupportedOperationException("These rows have no sparse values");
    }

    public void endSparseWrite(int component, Cells holder) {
        throw new UnsupportedOperationException("These rows have no sparse values");
    }

    /** Returns an optional component's value, wrapped in an {@code Optional}. */
    public Object read(int component, int at) {
        throw new UnsupportedOperationException("These rows have only columns");
    }

    public void write(int component, int at, Object value) {
        throw new UnsupportedOperationException("These rows have only columns");
    }

    /** Throws if a value is not valid for a component. */
    public void validate(int component, Object value) {
        throw new UnsupportedOperationException("These rows are not written");
    }
}
