package dev.colonnade.core.mutation;

import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.PackedValues;
import java.util.ArrayList;
import java.util.List;

/** The required components of a batch of new entities whose own values go straight to their rows. */
final class Defaults {
    /** The batch's own types, and then those that they require. */
    final List<ComponentType> allTypes;

    private final Storage storage;
    private final List<Object> values;

    Defaults(Storage storage, List<ComponentType> own) {
        this.storage = storage;
        this.values = Requirements.lacking(
                storage.types, own.stream().map(type -> type.layout).toList(), _ -> false);
        this.allTypes = new ArrayList<>(own);
        values.forEach(value -> allTypes.add(storage.types.component(Requirements.layoutOf(value))));
    }

    /** Stores the defaults in the first reserved rows of an archetype and of the sparse tables. */
    void fill(Archetype archetype, int count) {
        for (Object value : values) {
            ComponentType type = storage.types.component(Requirements.layoutOf(value));
            type.validate(value);
            PackedValues packed = PackedValues.of(value);
            Table table = type.sparse ? storage.sparse(type) : archetype;
            int column = table.format.firstColumn(type);
            for (int row = table.size(); type.leafCount > 0 && row < table.size() + count; row++) {
                type.layout.codec().store(table.chunkOf(row), column, row & Chunk.ROW_MASK, packed, 0);
            }
        }
    }
}
