package dev.colonnade.core.storage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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

    private final List<Chunk> marked = new ArrayList<>();
    private final Set<Archetype> tables = new HashSet<>();
    private final List<Marks> spare = new ArrayList<>();
    private final int[] rows = new int[Chunk.ROWS];

    public void add(Chunk chunk, int row) {
        marksOf(chunk).add(row);
    }

    /** Adds the rows of a mask, or with none every row. */
    public void add(Chunk chunk, long @Nullable [] mask) {
        marksOf(chunk).add(mask, chunk.size);
    }

    /** Returns the archetypes that have rows here, in order of creation. */
    public List<Archetype> archetypes() {
        return tables.stream()
                .sorted(Comparator.comparingInt(archetype -> archetype.number))
                .toList();
    }

    public int count(Table table) {
        int count = 0;
        for (int number = 0; number < table.chunkCount(); number++) {
            Chunk chunk = table.chunk(number);
            count += chunk.marks == null ? 0 : chunk.marks.count();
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

    public void clear() {
        for (Chunk chunk : marked) {
            Marks marks = Objects.requireNonNull(chunk.marks);
            marks.clear();
            spare.add(marks);
            chunk.marks = null;
        }
        marked.clear();
        tables.clear();
    }

    private Marks marksOf(Chunk chunk) {
        Marks marks = chunk.marks;
        return marks != null ? marks : startMarking(chunk);
    }

    private Marks startMarking(Chunk chunk) {
        Marks marks = spare.isEmpty() ? new Marks() : spare.removeLast();
        chunk.marks = marks;
        marked.add(chunk);
        tables.add((Archetype) chunk.table);
        return marks;
    }
}
