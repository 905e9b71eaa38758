package dev.colonnade.core.storage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Rows of archetypes that a batch is about to change, as bits on their chunks, so that the work can be done in row
 * order whatever order they were named in. A world builds one at a time.
 */
public final class RowSet {
    /** Receives some rows of a chunk, in ascending order. */
    @FunctionalInterface
    public interface Visitor {
        void visit(Chunk chunk, int[] rows, int count);
    }

    private final Map<Archetype, List<Chunk>> tables = new HashMap<>();
    private final List<Marks> spare = new ArrayList<>();
    private final int[] rows = new int[Chunk.ROWS];
    private final SlotSet slots = new SlotSet();

    /** Whether some rows came without their slots, which then have to be read from the chunks. */
    private boolean lacksSlots;

    /** Adds the row of the entity in a slot. */
    public void add(Chunk chunk, int row, int slot) {
        marksOf(chunk).add(row);
        slots.add(slot);
    }

    /** Adds the rows of a mask, or with none every row. */
    public void add(Chunk chunk, long @Nullable [] mask) {
        marksOf(chunk).add(mask, chunk.size);
        lacksSlots = true;
    }

    /** Returns the archetypes that have rows here, in order of creation. */
    public List<Archetype> archetypes() {
        return tables.keySet().stream()
                .sorted(Comparator.comparingInt(archetype -> archetype.number))
                .toList();
    }

    public int count(Archetype archetype) {
        int count = 0;
        for (Chunk chunk : tables.getOrDefault(archetype, List.of())) {
            count += Objects.requireNonNull(chunk.marks).count();
        }
        return count;
    }

    public void forEach(Table table, Visitor visitor) {
        for (int number = 0; number < table.chunkCount(); number++) {
            Chunk chunk = table.chunk(number);
            if (chunk.marks != null) {
                visitor.visit(chunk, rows, chunk.marks.list(chunk.size, rows));
            }
        }
    }

    /** Returns the slots of the entities, in row order. */
    public IntArrayList entityIndices() {
        IntArrayList indices = new IntArrayList();
        forEachEntity(indices::add);
        return indices;
    }

    public void forEachEntity(IntConsumer action) {
        for (Archetype archetype : archetypes()) {
            forEach(archetype, (chunk, some, count) -> {
                for (int i = 0; i < count; i++) {
                    action.accept(chunk.entityIndex(some[i]));
                }
            });
        }
    }

    /** Hands over the entities' slots, once. */
    public void drainSlots(SlotSet.Visitor visitor) {
        if (lacksSlots) {
            tables.values().forEach(chunks -> chunks.forEach(this::addSlots));
        }
        slots.drain(visitor);
    }

    public void clear() {
        slots.drain((_, _, _) -> {});
        lacksSlots = false;
        tables.values().forEach(chunks -> chunks.forEach(this::unmark));
        tables.clear();
    }

    private void addSlots(Chunk chunk) {
        int count = Objects.requireNonNull(chunk.marks).list(chunk.size, rows);
        chunk.toEntityIndices(rows, count);
        slots.add(rows, count);
    }

    private void unmark(Chunk chunk) {
        Marks marks = Objects.requireNonNull(chunk.marks);
        marks.clear();
        spare.add(marks);
        chunk.marks = null;
    }

    private Marks marksOf(Chunk chunk) {
        Marks marks = chunk.marks;
        return marks != null ? marks : startMarking(chunk);
    }

    private Marks startMarking(Chunk chunk) {
        Marks marks = spare.isEmpty() ? new Marks() : spare.removeLast();
        chunk.marks = marks;
        tables.computeIfAbsent((Archetype) chunk.table, _ -> new ArrayList<>()).add(chunk);
        return marks;
    }
}
