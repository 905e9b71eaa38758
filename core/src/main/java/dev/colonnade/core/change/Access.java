package dev.colonnade.core.change;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.memory.Raw;
import org.jspecify.annotations.Nullable;

/** One thread's way to write components: it stamps changes, and journals them for the system that it is running. */
public final class Access {
    public final Storage storage;
    public final ChangeClock clock;
    public final ScratchMeter scratch;
    public final Journal journal;
    public final BeforeImage before;

    /** Used only on the calling thread. */
    public final SetLog sets = new SetLog();

    /** For single rows, which are written while {@link #before} holds their chunk. */
    private final BeforeImage rowBefore;

    /** The running system, if any. */
    public @Nullable SystemState systemState;

    /** The number of the running task. */
    public long task;

    /** Whether a worker system is running here, for which the world's own methods throw. */
    public boolean onWorker;

    public Access(Storage storage, ChangeClock clock) {
        this.storage = storage;
        this.clock = clock;
        this.scratch = new ScratchMeter(storage);
        this.journal = new Journal(storage, scratch);
        this.before = new BeforeImage(storage.scratch);
        this.rowBefore = new BeforeImage(storage.scratch);
    }

    public SystemState requireSystem() {
        if (systemState == null) {
            throw expired();
        }
        return systemState;
    }

    public static ColonnadeException expired() {
        return CoreError.EXPIRED.because(
                "A system's tick, frame or commands were used outside its run.", "Use those that each call is given.");
    }

    public long tick() {
        return systemState == null ? clock.now : systemState.tick;
    }

    /** Replaces the value at a location with a packed one that has been validated. */
    public void replace(ComponentType type, int location, PackedValues values, int at) {
        Chunk chunk = storage.chunks.at(location);
        int row = location & Chunk.ROW_MASK;
        int first = chunk.format.firstColumn(type);
        journalRow(type, chunk, row);
        type.layout.codec().store(chunk, first, row, values, at);
        if (type.tracksChanged) {
            stampChanged(chunk, first + type.changedColumn(), row);
            noteSet(type, chunk, row);
        }
    }

    /** Stores the first value of a type that a row has just gained. */
    public void add(ComponentType type, Chunk chunk, int row, PackedValues values, int at) {
        type.layout.codec().store(chunk, chunk.format.firstColumn(type), row, values, at);
        stampAdded(type, chunk, row, row + 1);
    }

    /** Gives the entity in a slot a sparse type, for which there is room. */
    public void addSparse(SparseTable table, int slot, PackedValues values, int at) {
        Chunk sink = table.nextRow();
        int row = sink.size;
        table.append(sink, slot);
        table.type.layout.codec().store(sink, SparseTable.FIRST_COLUMN, row, values, at);
        stampAdded(table.type, sink, row, row + 1);
    }

    /** Replaces the value at a location, as a change only if it differs. */
    public void update(ComponentType type, int location, Object value) {
        Chunk chunk = storage.chunks.at(location);
        int row = location & Chunk.ROW_MASK;
        beginUpdate(type, chunk, row);
        try {
            type.layout.codec().write(chunk, chunk.format.firstColumn(type), row, value);
        } finally {
            endUpdate(type, chunk, row);
        }
    }

    /** Comes before the caller stores a value that counts as a change only if it differs. */
    public void beginUpdate(ComponentType type, Chunk chunk, int row) {
        journalRow(type, chunk, row);
        if (type.tracksChanged) {
            rowBefore.reserve(type.alone);
            rowBefore.capture(type.alone, chunk, row, row + 1);
        }
    }

    public void endUpdate(ComponentType type, Chunk chunk, int row) {
        if (type.tracksChanged) {
            rowBefore.stampDifferences(type.alone, chunk, row, row + 1, tick());
        }
    }

    /** Replaces one cell for an update, whose pass journals and stamps all but sparse types. */
    public void updateCell(ComponentType type, int leaf, int location, long bits) {
        Chunk chunk = storage.chunks.at(location);
        int row = location & Chunk.ROW_MASK;
        int first = chunk.format.firstColumn(type);
        long at = chunk.offset(first + leaf, row);
        LeafKind kind = type.layout.leaves().get(leaf).kind();
        if (kind.sameValue(Raw.getBits(chunk.data, at, kind.width()), bits)) {
            return;
        }
        if (type.sparse) {
            journalRow(type, chunk, row);
            if (type.tracksChanged) {
                chunk.stamp(first + type.changedColumn(), row, tick());
            }
        }
        Raw.setBits(chunk.data, at, kind.width(), bits);
    }

    /** Saves a value that is about to be replaced, if the running system can be rolled back. */
    public void journalRow(ComponentType type, Chunk chunk, int row) {
        if (systemState != null && systemState.undoesWrites) {
            journal.saveRow(systemState, chunk, type, row);
        }
    }

    public boolean undoesWrites() {
        return systemState != null && systemState.undoesWrites;
    }

    /** Prepares rows of a type for raw writes, all of which count as changes. */
    public void openColumns(ComponentType type, Chunk chunk, int from, int to) {
        if (systemState != null && systemState.undoesWrites) {
            journal.save(systemState, chunk, type, from, to);
        }
        stampChanged(type, chunk, from, to);
    }

    public void stampChanged(ComponentType type, Chunk chunk, int from, int to) {
        if (type.tracksChanged) {
            int column = chunk.format.firstColumn(type) + type.changedColumn();
            for (int row = from; row < to; row++) {
                stampChanged(chunk, column, row);
                noteSet(type, chunk, row);
            }
        }
    }

    /** Stamps rows that have just gained a type. */
    public void stampAdded(ComponentType type, Chunk chunk, int from, int to) {
        if (type.tracksChanged) {
            chunk.stamp(chunk.format.firstColumn(type) + type.changedColumn(), from, to, tick());
        }
        if (type.tracksAdded) {
            chunk.stamp(chunk.format.firstColumn(type) + type.addedColumn(), from, to, tick());
        }
    }

    /** Logs a write for the {@code onSet} hooks. A system's may yet be undone, and are found by their ticks instead. */
    public void noteSet(ComponentType type, int slot) {
        if (type.observed && systemState == null) {
            sets.add(type, storage.entities.handleAt(slot));
        }
    }

    /** Gives the scratch memory back. */
    public void release() {
        journal.release();
        before.release();
        rowBefore.release();
    }

    private void noteSet(ComponentType type, Chunk chunk, int row) {
        if (type.observed) {
            noteSet(type, chunk.entityIndex(row));
        }
    }

    private void stampChanged(Chunk chunk, int column, int row) {
        boolean hidesNews = systemState != null && systemState.sees(chunk.tick(column, row));
        chunk.stamp(column, row, hidesNews ? tick() + 1 : tick());
    }
}
