package dev.colonnade.core.query;

import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.UnseenRows;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes the rows in which any of some types was added, or changed, since the running system last ran. */
record TickFilter(Storage storage, Conditions query, List<ComponentType> types, boolean added) implements RowFilter {
    @Override
    public boolean admits(Chunk chunk, @Nullable SystemState systemState) {
        SystemState reader = Objects.requireNonNull(systemState);
        for (int i = 0; i < types.size(); i++) {
            ComponentType type = types.get(i);
            if (seesAll(reader)
                    || reader.hasUnseenRows
                    || type.sparse
                    || (chunk.format.firstColumn(type) > 0 && chunk.latestTick(column(chunk, type)) > reader.since)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public long narrow(Chunk chunk, int word, long candidates, @Nullable SystemState systemState) {
        SystemState reader = Objects.requireNonNull(systemState);
        long passed = 0;
        for (int i = 0; i < types.size(); i++) {
            ComponentType type = types.get(i);
            if (type.sparse) {
                passed |= narrowSparse(type, chunk, word, candidates, reader);
            } else if (chunk.format.firstColumn(type) > 0) {
                passed |= seesAll(reader)
                        ? candidates
                        : narrowColumn(chunk, column(chunk, type), word, reader) & candidates;
            }
        }
        for (int i = 0; reader.hasUnseenRows && i < reader.unseen.size(); i++) {
            UnseenRows rows = reader.unseen.get(i);
            if (rows.added == added && types.contains(rows.subject)) {
                passed |= rows.narrow(chunk, word, candidates & ~passed, query.hidesDisabled);
            }
        }
        return passed;
    }

    private boolean seesAll(SystemState reader) {
        return reader.since == 0 || (reader.catchingUp && !added);
    }

    private static long narrowColumn(Chunk chunk, int column, int word, SystemState reader) {
        if (chunk.latestTick(column, word) <= reader.since) {
            return 0;
        }
        long passed = 0;
        for (int row = word << 6, end = Math.min(chunk.size, row + Long.SIZE); row < end; row++) {
            if (reader.sees(chunk.tick(column, row))) {
                passed |= 1L << row;
            }
        }
        return passed;
    }

    private long narrowSparse(ComponentType type, Chunk chunk, int word, long candidates, SystemState reader) {
        long passed = 0;
        for (long left = candidates; left != 0; left &= left - 1) {
            int location = storage.locateSparse(type, chunk.entityIndex(word << 6 | Long.numberOfTrailingZeros(left)));
            if (location >= 0) {
                Chunk values = storage.chunks.at(location);
                if (seesAll(reader) || reader.sees(values.tick(column(values, type), location & Chunk.ROW_MASK))) {
                    passed |= Long.lowestOneBit(left);
                }
            }
        }
        return passed;
    }

    private int column(Chunk chunk, ComponentType type) {
        return chunk.format.firstColumn(type) + (added ? type.addedColumn() : type.changedColumn());
    }
}
