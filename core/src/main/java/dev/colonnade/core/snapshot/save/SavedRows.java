package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The rows to save. Archetypes that differ only in transient types make one table, at the place of the first. */
final class SavedRows {
    /** By name, because ids depend on the order of first use. */
    private static final Comparator<ComponentType> BY_NAME = Comparator.comparing(ComponentType::name);

    final Map<List<ComponentType>, RowList> tables = new LinkedHashMap<>();
    final Map<ComponentType, RowList> sparseSets = new TreeMap<>(BY_NAME);

    /** Every type in a table or a set, with its number of values. */
    final Map<ComponentType, Integer> counts = new TreeMap<>(BY_NAME);

    SavedRows(Storage storage, SavedEntities scope, boolean keepEmptyTables) {
        if (scope.isWholeWorld) {
            storage.archetypes.all().forEach(archetype -> tableOf(archetype).add(archetype, 0));
        } else {
            Map<Table, RowList> known = new HashMap<>();
            for (int slot = 0; slot < scope.slots(); slot++) {
                int location = storage.entities.locationAt(scope.worldSlot(slot));
                known.computeIfAbsent(storage.chunks.at(location).table, this::tableOf)
                        .add(storage, location);
            }
        }
        tables.values().removeIf(rows -> rows.size() == 0 && !keepEmptyTables);
        tables.forEach((types, rows) -> types.forEach(type -> counts.merge(type, rows.size(), Integer::sum)));
        for (SparseTable table : storage.sparseTables()) {
            RowList rows = table.type.descriptor.isTransient() ? new RowList() : rowsOf(storage, scope, table);
            if (rows.size() > 0) {
                sparseSets.put(table.type, rows);
                counts.put(table.type, rows.size());
            }
        }
    }

    int entities() {
        return tables.values().stream().mapToInt(RowList::size).sum();
    }

    private RowList tableOf(Table archetype) {
        List<ComponentType> saved = archetype.format.types.stream()
                .filter(type -> !type.descriptor.isTransient())
                .sorted(BY_NAME)
                .toList();
        return tables.computeIfAbsent(saved, _ -> new RowList());
    }

    private static RowList rowsOf(Storage storage, SavedEntities scope, SparseTable table) {
        RowList rows = new RowList();
        if (scope.isWholeWorld) {
            rows.add(table, 0);
        } else {
            IntStream.range(0, scope.slots())
                    .map(slot -> table.locationOf(scope.worldSlot(slot)))
                    .filter(location -> location >= 0)
                    .forEach(location -> rows.add(storage, location));
        }
        return rows;
    }
}
