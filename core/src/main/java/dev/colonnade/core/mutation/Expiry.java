package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.TickColumns;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Lifecycle;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.IntList;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Removes the components that expire. It keeps nothing from frame to frame: the time left is a field of the component,
 * and a change tick tells whether it was written during the frame.
 */
public final class Expiry {
    private final Storage storage;
    private final Access access;
    private final Mutator mutator;
    private final IntList expired = new IntList();

    /** The types that last a frame, and the last tick before the running one. */
    private final List<ComponentType> shortLived = new ArrayList<>();

    private long beforeFrame;

    public Expiry(Access access, Mutator mutator) {
        this.storage = access.storage;
        this.access = access;
        this.mutator = mutator;
    }

    public void beginFrame() {
        shortLived.clear();
        List<ComponentType> types = storage.types.expiring();
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i).descriptor.lifecycle().expiry() == Lifecycle.AFTER_FRAME) {
                TickColumns.trackChanged(storage, types.get(i));
                shortLived.add(types.get(i));
            }
        }
        if (!shortLived.isEmpty()) {
            beforeFrame = access.clock.now;
            access.clock.now += 2;
        }
    }

    /** Takes a fixed step off every countdown, and removes the components of which less than half a step is left. */
    public void endStep(double seconds) {
        List<ComponentType> types = storage.types.expiring();
        for (int i = 0; i < types.size(); i++) {
            ComponentType type = types.get(i);
            if (type.descriptor.lifecycle().expiry() >= 0) {
                storage.indexes.outdate(Bits.EMPTY.with(type.id));
                remove(type, chunk -> countDown(type, chunk, seconds));
            }
        }
    }

    /** Lets some of the types that last a frame outlast this one. */
    public void spare(Set<Class<?>> types) {
        for (int i = shortLived.size() - 1; i >= 0; i--) {
            if (types.contains(shortLived.get(i).layout.type())) {
                shortLived.remove(i);
            }
        }
    }

    public void endFrame() {
        for (int i = 0; i < shortLived.size(); i++) {
            ComponentType type = shortLived.get(i);
            remove(type, chunk -> {
                int column = chunk.format.firstColumn(type) + type.changedColumn();
                for (int row = 0; row < chunk.size; row++) {
                    if (chunk.tick(column, row) <= beforeFrame) {
                        expired.add(chunk.entityIndex(row));
                    }
                }
            });
        }
        shortLived.clear();
    }

    private void countDown(ComponentType type, Chunk chunk, double seconds) {
        int leaf = type.descriptor.lifecycle().expiry();
        MemorySegment data = Raw.exact(chunk.data);
        long start = chunk.offset(chunk.format.firstColumn(type) + leaf, 0);
        int width = type.width(leaf);
        for (int row = 0; row < chunk.size; row++) {
            long at = start + (long) row * width;
            double left = (width == Float.BYTES ? Raw.getFloat(data, at) : Raw.getDouble(data, at)) - seconds;
            if (!(left >= seconds / 2)) {
                expired.add(chunk.entityIndex(row));
            } else if (width == Float.BYTES) {
                Raw.setFloat(data, at, (float) left);
            } else {
                Raw.setDouble(data, at, left);
            }
        }
        access.stampChanged(type, chunk, 0, chunk.size);
    }

    /** Shows each chunk of a type to a function that lists the expired rows, and takes the type from those. */
    private void remove(ComponentType type, Consumer<Chunk> findExpired) {
        expired.clear();
        storage.forEachChunkOf(type, findExpired);
        if (expired.size() == 0) {
            mutator.hooks.settle();
            return;
        }
        mutator.removeAll(
                rows -> {
                    for (int i = 0; i < expired.size(); i++) {
                        int location = storage.entities.locationAt(expired.get(i));
                        rows.add(storage.chunks.at(location), location & Chunk.ROW_MASK, expired.get(i));
                    }
                },
                type.layout.type());
    }
}
