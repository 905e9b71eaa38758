package dev.colonnade.core.view;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.loop.BoundFunction;
import dev.colonnade.core.loop.Cursor;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.RowFormat;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Walks the runs of matching rows in one chunk after another. Each thread has one per level of nested iteration. */
public final class RowCursor extends Cursor {
    public final long[] mask = new long[RowMask.WORDS];
    public final RowRun rows;

    public int from;
    public int to;

    /** Whether the rows' writes will be taken back at once, and so need no journal and no change marks. */
    public boolean onTrial;

    private final Access access;
    private final Storage storage;
    private @Nullable Chunk chunk;
    private @Nullable BoundFunction function;
    private @Nullable RunEntities entities;
    private boolean masked;

    /** A bit for each word of the mask that is not zero, so that a few rows cost the same in any size of chunk. */
    private long words;

    // An ordered visit.
    private MemorySegment order = MemorySegment.NULL;
    private long nextInOrder;
    private long orderStride;
    private long orderEnd;
    private boolean skipsHidden;

    /** The format that {@link #firstColumns} are of. */
    private @Nullable RowFormat boundFormat;

    RowCursor(Access access) {
        this.access = access;
        this.storage = access.storage;
        this.rows = new RowRun(access, this);
    }

    public Chunk chunk() {
        return Objects.requireNonNull(chunk);
    }

    /** Moves in front of a chunk's first run, and returns whether it has one. */
    public boolean open(Matcher matcher, Chunk next) {
        chunk = next;
        masked = matcher.filtersRows;
        from = 0;
        to = 0;
        if (!masked) {
            return true;
        }
        for (; words != 0; words &= words - 1) {
            mask[Long.numberOfTrailingZeros(words)] = 0;
        }
        // If a filter throws, any word may be left set.
        words = -1L;
        words = matcher.fillEmptyMask(next, mask, access.systemState);
        return words != 0;
    }

    /** Returns the number of matching rows in the open chunk. */
    public int count() {
        if (!masked) {
            return chunk().size;
        }
        int count = 0;
        for (long left = words; left != 0; left &= left - 1) {
            count += Long.bitCount(mask[Long.numberOfTrailingZeros(left)]);
        }
        return count;
    }

    public boolean nextRun() {
        int size = chunk().size;
        from = masked ? nextMatch(to, size) : to;
        to = masked ? RowMask.nextClear(mask, from, size) : size;
        row = from;
        return from < size;
    }

    /** Starts an ordered visit. The rows' locations are in some memory, from an offset on and so many bytes apart. */
    public void follow(MemorySegment locations, long start, long stride, int count, boolean skipHidden) {
        order = locations;
        nextInOrder = start;
        orderStride = stride;
        orderEnd = start + count * stride;
        skipsHidden = skipHidden;
        function = null;
        boundFormat = null;
    }

    /** Makes the next row of the order the current run. */
    @Override
    public boolean advance() {
        while (nextInOrder < orderEnd) {
            storage.guard.checkOpen();
            int location = Raw.getInt(order, nextInOrder);
            nextInOrder += orderStride;
            Chunk next = storage.chunks.at(location);
            int at = location & Chunk.ROW_MASK;
            if (skipsHidden && storage.indexes.hasHidden() && storage.indexes.isHidden(next.entityIndex(at))) {
                continue;
            }
            if (next.format != boundFormat && function != null) {
                function.bind(this, next);
                boundFormat = next.format;
            }
            chunk = next;
            cells = next;
            select(at, at + 1);
            return true;
        }
        return false;
    }

    /** Calls an ordered function for each row that is left of the order. */
    public void runInOrder(BoundFunction bound, Object body, Object context) {
        function = bound;
        bound.runInOrder(body, context, this);
    }

    /** Makes some rows of the open chunk the current run. */
    public void select(int first, int end) {
        from = first;
        to = end;
        row = first;
    }

    /** Calls a function for each row of the current run. */
    public void run(BoundFunction bound, Object body, @Nullable Object context) {
        function = bound;
        bound.run(body, context, this, chunk(), from, to);
    }

    /** Returns whether the code being called was given the row at a location. */
    public boolean isAt(int location) {
        int first = chunk().location(0);
        return rows.isOpen() ? location >= first + from && location < first + to : location == first + row;
    }

    @Override
    public EntityTable entityTable() {
        return storage.entities;
    }

    /** Slots that look consecutive are prefetched. For others, only a loop of their own overlaps the cache misses. */
    @Override
    public long @Nullable [] handles() {
        int first = chunk().entityIndex(from);
        int last = chunk().entityIndex(to - 1);
        if (last - first == to - 1 - from && LongArray.sharePage(first, last)) {
            return null;
        }
        if (entities == null) {
            entities = new RunEntities();
        }
        entities.load(storage.entities, chunk(), from, to);
        return entities.handles;
    }

    @Override
    public Entity entity(int at) {
        return storage.entities.entityAt(chunk().entityIndex(at));
    }

    @Override
    public Chunk findSparse(int component, int at) {
        int location = storage.locateSparse(typeOf(component), chunk().entityIndex(at));
        sparseRow = location & Chunk.ROW_MASK;
        return storage.chunks.at(location);
    }

    @Override
    public Cells beginSparseWrite(int component, int at) {
        Chunk holder = findSparse(component, at);
        if (!onTrial) {
            access.beginUpdate(typeOf(component), holder, sparseRow);
        }
        return holder;
    }

    @Override
    public void endSparseWrite(int component, Cells holder) {
        if (!onTrial) {
            access.endUpdate(typeOf(component), (Chunk) holder, sparseRow);
        }
    }

    @Override
    public Object read(int component, int at) {
        int location = locate(typeOf(component), at);
        return location < 0 ? Optional.empty() : Optional.of(storage.read(typeOf(component), location));
    }

    @Override
    public void write(int component, int at, Object result) {
        ComponentType type = typeOf(component);
        int location = locate(type, at);
        Object value = ((Optional<?>) result).orElse(null);
        if ((value == null) != (location < 0)) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "An update would " + (value == null ? "remove " : "add ") + type.name() + " on " + entity(at) + ".",
                    "Return an optional member present just where it was; use commands to add or remove.");
        }
        if (value == null) {
            return;
        }
        type.validate(value);
        if (type.sparse && !onTrial) {
            access.update(type, location, value);
        } else {
            // The update's pass journals and stamps the chunk's own columns.
            Chunk holder = storage.chunks.at(location);
            type.layout.codec().write(holder, holder.format.firstColumn(type), location & Chunk.ROW_MASK, value);
        }
    }

    @Override
    public void validate(int component, Object value) {
        typeOf(component).validate(value);
    }

    private ComponentType typeOf(int component) {
        return Objects.requireNonNull(function).components[component];
    }

    private int nextMatch(int start, int size) {
        if (start >= size) {
            return size;
        }
        long here = mask[start >>> 6] >>> start;
        if (here != 0) {
            return start + Long.numberOfTrailingZeros(here);
        }
        int word = Long.numberOfTrailingZeros(words & -2L << (start >>> 6));
        return word == Long.SIZE ? size : word << 6 | Long.numberOfTrailingZeros(mask[word]);
    }

    private int locate(ComponentType type, int at) {
        return storage.locate(type, chunk().entityIndex(at), chunk().location(at));
    }
}
