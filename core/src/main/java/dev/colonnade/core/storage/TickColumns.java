package dev.colonnade.core.storage;

import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.IntList;
import java.util.Iterator;
import java.util.List;

/** Adds a column of ticks to a type when a query first asks for it, so that untracked types pay nothing. */
public final class TickColumns {
    private TickColumns() {}

    public static void trackChanged(Storage storage, ComponentType type) {
        if (!type.tracksChanged) {
            insert(storage, type, type.changedColumn(), () -> type.tracksChanged = true);
        }
    }

    public static void trackAdded(Storage storage, ComponentType type) {
        if (!type.tracksAdded) {
            insert(storage, type, type.addedColumn(), () -> type.tracksAdded = true);
        }
    }

    private static void insert(Storage storage, ComponentType type, int column, Runnable enable) {
        storage.guard.checkStructural("start tracking changes");
        List<Table> tables = type.sparse
                ? List.of(storage.sparse(type))
                : storage.archetypes.all().stream()
                        .filter(each -> each.signature.has(type.id))
                        .map(Table.class::cast)
                        .toList();
        boolean changed = type.tracksChanged;
        boolean added = type.tracksAdded;
        enable.run();
        List<RowFormat> formats =
                tables.stream().map(table -> RowFormat.of(table.format.types)).toList();
        IntList sizes = new IntList();
        for (int i = 0; i < tables.size(); i++) {
            for (int number = 0; number < tables.get(i).allocated; number++) {
                sizes.add(formats.get(i).bytes(tables.get(i).chunk(number).capacity));
            }
        }
        Iterator<Block> blocks;
        try {
            blocks = storage.chunks.allocateAll(sizes.toArray()).iterator();
        } catch (RuntimeException e) {
            type.tracksChanged = changed;
            type.tracksAdded = added;
            throw e;
        }
        for (int i = 0; i < tables.size(); i++) {
            Table table = tables.get(i);
            ColumnMap map = ColumnMap.skipping(table.format, formats.get(i), table.format.firstColumn(type) + column);
            for (int number = 0; number < table.allocated; number++) {
                storage.chunks.rehouse(table.chunk(number), blocks.next(), map, table.chunk(number).capacity);
            }
            table.reformat(formats.get(i));
        }
        storage.archetypes.forgetEdges();
    }
}
