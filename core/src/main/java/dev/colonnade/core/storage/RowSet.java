package dev.colonnade.core.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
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

    private final List<Chunk> marked = new ArrayList<>();
    private final List<long[]> spareMasks = new ArrayList<>();
    private final int[] rows = new int[Chunk.ROWS];

    /** Adds a row and says whether it was new. */
    public boolean add(Chunk chunk, int row) {
        long[] marks = marksOf(chunk);
        long before = marks[row >>> 6];
        marks[row >>> 6] = before | 1L << row;
        return (before & 1L << row) == 0;
    }

    /** Adds the rows of a mask, or with none every row. */
    public void add(Chunk chunk, long @Nullable [] mask) {
        long[] marks = marksOf(chunk);
        if (mask == null) {
            RowMask.fill(marks, chunk.size);
            return;
        }
        for (int word = 0; word < RowMask.words(chunk.size); word++) {
            marks[word] |= mask[word];
        }
    }

    /** Returns the archetypes that have rows here, in order of creation. */
    public List<Archetype> archetypes() {
        return marked.stream()
                .map(chunk -> (Archetype) chunk.table)
                .distinct()
                .sorted(Comparator.comparingInt(archetype -> archetype.number))
                .toList();
    }

    public int count(Table table) {
        int count = 0;
        for (int number = 0; number < table.chunkCount(); number++) {
            Chunk chunk = table.chunk(number);
            count += chunk.marks == null ? 0 : RowMask.count(chunk.marks, chunk.size);
        }
        return count;
    }

    public void forEach(Table table, Visitor visitor) {
        for (int number = 0; number < table.chunkCount(); number++) {
            Chunk chunk = table.chunk(number);
            if (chunk.marks != null) {
                visitor.visit(chunk, rows, RowMask.list(chunk.marks, chunk.size, rows));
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
            long[] marks = Objects.requireNonNull(chunk.marks);
            Arrays.fill(marks, 0);
            spareMasks.add(marks);
            chunk.marks = null;
        }
        marked.clear();
    }

    private long[] marksOf(Chunk chunk) {
        if (chunk.marks == null) {
            chunk.marks = spareMasks.isEmpty() ? new long[RowMask.WORDS] : spareMasks.removeLast();
            marked.add(chunk);
        }
        return chunk.marks;
    }
}
