package dev.colonnade.core.change;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.ByteStack;
import dev.colonnade.memory.Raw;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The old contents of the rows that one thread's systems wrote. An entry is a run of one type's columns, ticks
 * included, followed by a header, so that the journal can be walked backwards.
 */
public final class Journal {
    private static final int HEADER_BYTES = 16;

    /** About so many rows are copied in bulk in the time that one takes alone. */
    private static final int ROWS_PER_SINGLE_COPY = 32;

    public final WordJournal words;

    private final Storage storage;
    private final ScratchMeter meter;
    private final ByteStack bytes;
    private final List<@Nullable Object> references = new ArrayList<>();
    private long entries;

    Journal(Storage storage, ScratchMeter meter) {
        this.meter = meter;
        this.storage = storage;
        this.bytes = new ByteStack(storage.scratch);
        this.words = new WordJournal(storage.scratch, meter);
    }

    /**
     * Saves one row of a type. Once a calling-thread system has written a good share of a chunk's rows, it is cheaper to
     * save them all. Under a budget that could make a run fail which fits, and workers may share a chunk.
     */
    public void saveRow(SystemState systemState, Chunk chunk, ComponentType type, int row) {
        if (systemState.worker || storage.hasBudget() || type.columnCount() == 0) {
            save(systemState, chunk, type, row, row + 1);
            return;
        }
        int column = chunk.format.firstColumn(type);
        int[] tally = chunk.savedRows(systemState.tick);
        int most = 2 + chunk.size / ROWS_PER_SINGLE_COPY;
        if (tally[column] <= most) {
            boolean whole = tally[column] == most;
            save(systemState, chunk, type, whole ? 0 : row, whole ? chunk.size : row + 1);
            tally[column]++;
        }
    }

    /** Saves rows of a type, or throws and saves nothing. */
    public void save(SystemState systemState, Chunk chunk, ComponentType type, int from, int to) {
        systemState.noteWrite();
        long mark = bytes.mark();
        int referenceCount = references.size();
        try {
            long rowBytes = 0;
            int first = chunk.format.firstColumn(type);
            for (int column = first; column < first + type.columnCount(); column++) {
                saveColumn(chunk, column, from, to);
                rowBytes += chunk.format.widths[column];
            }
            meter.charge(systemState, HEADER_BYTES + rowBytes * (to - from));
            int at = bytes.push(HEADER_BYTES);
            Raw.setLong(bytes.segment(), at, (long) systemState.id << 32 | type.id);
            Raw.setLong(bytes.segment(), at + 8L, (long) (to - from) << 32 | chunk.location(from));
            entries++;
        } catch (RuntimeException e) {
            bytes.truncate(mark);
            references.subList(referenceCount, references.size()).clear();
            throw e;
        }
    }

    /** Puts back what one system wrote, and keeps the entries for the others. */
    public void undo(SystemState systemState) {
        words.undo(systemState);
        long mark = bytes.mark();
        int reference = references.size();
        for (long entry = 0; entry < entries; entry++) {
            int at = bytes.pop(HEADER_BYTES);
            long who = Raw.getLong(bytes.segment(), at);
            long where = Raw.getLong(bytes.segment(), at + 8L);
            boolean restore = (int) (who >>> 32) == systemState.id;
            ComponentType type = storage.types.components().get((int) who);
            Chunk chunk = storage.chunks.at((int) where);
            int from = (int) where & Chunk.ROW_MASK;
            int count = (int) (where >>> 32);
            int first = chunk.format.firstColumn(type);
            for (int column = first + type.columnCount() - 1; column >= first; column--) {
                int size = count * chunk.format.widths[column];
                if (size == 0) {
                    reference -= count;
                    for (int i = 0; restore && i < count; i++) {
                        chunk.references[column][from + i] = references.get(reference + i);
                    }
                } else {
                    int saved = bytes.pop(size);
                    if (restore) {
                        Raw.copy(bytes.segment(), saved, chunk.data, chunk.offset(column, from), size);
                    }
                }
            }
            if (restore && type.written != null) {
                type.written.mark(chunk.id, from, from + count);
            }
        }
        bytes.truncate(mark);
    }

    public void clear() {
        words.clear();
        if (entries > 0) {
            entries = 0;
            bytes.clear();
            references.clear();
        }
    }

    void release() {
        clear();
        bytes.release();
        words.release();
    }

    private void saveColumn(Chunk chunk, int column, int from, int to) {
        int width = chunk.format.widths[column];
        if (width == 0) {
            for (int row = from; row < to; row++) {
                references.add(chunk.references[column][row]);
            }
            return;
        }
        int size = (to - from) * width;
        int at = bytes.push(size);
        if (size == width) {
            Raw.setBits(bytes.segment(), at, width, Raw.getBits(chunk.data, chunk.offset(column, from), width));
        } else {
            Raw.copy(chunk.data, chunk.offset(column, from), bytes.segment(), at, size);
        }
    }
}
