package dev.colonnade.core.change;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Finds the entities that have a type, disabled ones too. */
public final class Holders {
    /** Gets an entity and the row of its value. */
    interface Visitor {
        void visit(long handle, Chunk chunk, int row);
    }

    private Holders() {}

    public static LongArrayList of(Storage storage, ComponentType type) {
        LongArrayList handles = new LongArrayList();
        forEach(storage, type, (handle, _, _) -> handles.add(handle));
        return handles;
    }

    static void forEach(Storage storage, ComponentType type, Visitor visitor) {
        for (Table table : storage.tables()) {
            for (int number = 0; table.format.firstColumn(type) > 0 && number < table.chunkCount(); number++) {
                Chunk chunk = table.chunk(number);
                for (int row = 0; row < chunk.size; row++) {
                    visitor.visit(storage.entities.handleAt(chunk.entityIndex(row)), chunk, row);
                }
            }
        }
    }
}
