package dev.colonnade.core.storage;

import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Bits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A world's {@link FieldIndex field indexes}, each made when it is first needed. */
public final class FieldIndexes {
    private final Storage storage;
    private final Map<ComponentType, FieldIndex> byType = new HashMap<>();

    FieldIndexes(Storage storage) {
        this.storage = storage;
    }

    /** Returns an indexed type's index, up to date. Only the calling thread may ask. */
    public FieldIndex current(ComponentType type) {
        FieldIndex index = byType.get(type);
        if (index == null) {
            index = new FieldIndex(storage, type);
            byType.put(type, index);
        }
        index.refresh();
        return index;
    }

    /** Brings the indexes of the types that a worker system looks up to date. Nothing writes those while it runs. */
    public void share(Bits types) {
        List<ComponentType> indexed = storage.types.indexed();
        for (int i = 0; i < indexed.size(); i++) {
            if (types.has(indexed.get(i).id)) {
                var _ = current(indexed.get(i));
            }
        }
    }

    /** Returns an index that was shared with the running worker system. */
    public FieldIndex shared(ComponentType type) {
        return Objects.requireNonNull(byType.get(type));
    }

    void release() {
        byType.values().forEach(FieldIndex::release);
    }

    void forget(List<ComponentType> types) {
        for (ComponentType type : types) {
            FieldIndex index = byType.remove(type);
            if (index != null) {
                index.release();
            }
        }
    }
}
