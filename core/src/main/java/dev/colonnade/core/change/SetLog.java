package dev.colonnade.core.change;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The writes that {@code onSet} hooks have yet to hear of, in order. */
public final class SetLog {
    private static final int KEPT_CAPACITY = 1 << 16;

    private final ArrayList<ComponentType> types = new ArrayList<>();
    private long[] handles = new long[0];
    private @Nullable Scan scan;

    public int size() {
        return types.size();
    }

    public void add(ComponentType type, long handle) {
        if (size() == handles.length) {
            handles = Arrays.copyOf(handles, 2 * size() + 8);
        }
        handles[size()] = handle;
        types.add(type);
    }

    public ComponentType type(int index) {
        return types.get(index);
    }

    public long handle(int index) {
        return handles[index];
    }

    /** Adds the values of a type whose change ticks are not before some tick, in stored order. */
    public void addWrittenFrom(long tick, ComponentType type, Storage storage) {
        // This runs at every playback, so the visitor is kept.
        scan = scan == null ? new Scan(storage) : scan;
        scan.tick = tick;
        scan.type = type;
        storage.forEachChunkOf(type, scan);
        scan.type = null;
    }

    private final class Scan implements Consumer<Chunk> {
        private final Storage storage;
        long tick;

        @Nullable
        ComponentType type;

        Scan(Storage storage) {
            this.storage = storage;
        }

        @Override
        public void accept(Chunk chunk) {
            ComponentType type = Objects.requireNonNull(this.type);
            int column = chunk.format.firstColumn(type) + type.changedColumn();
            int end = chunk.latestTick(column) < tick ? 0 : chunk.size;
            for (int row = 0; row < end; row++) {
                if (chunk.latestTick(column, row >>> 6) < tick) {
                    row |= 63;
                } else if (chunk.tick(column, row) >= tick) {
                    add(type, storage.entities.handleAt(chunk.entityIndex(row)));
                }
            }
        }
    }

    /** Drops the writes from one on. */
    public void truncate(int newSize) {
        types.subList(newSize, size()).clear();
    }

    public void dropFirst(int count) {
        System.arraycopy(handles, count, handles, 0, size() - count);
        types.subList(0, count).clear();
        if (size() == 0 && handles.length > KEPT_CAPACITY) {
            handles = new long[0];
            types.trimToSize();
        }
    }
}
