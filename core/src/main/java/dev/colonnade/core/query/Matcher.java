package dev.colonnade.core.query;

import dev.colonnade.core.Query;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Archetypes;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Marks;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds a query's archetypes, in order of creation, and its rows within them. */
public final class Matcher {
    public final Query query;
    public final Conditions conditions;

    /** Whether some rows of a matching archetype may not match. */
    public final boolean filtersRows;

    private final Archetypes all;
    private final RowFilter[] filters;
    private final List<Archetype> archetypes = new ArrayList<>();
    private final BitSet matching = new BitSet();
    private final @Nullable SparseDriver sparse;

    /** Has the only rows that can match, from {@link #narrow} until the next look at the {@link #archetypes}. */
    private @Nullable SparseDriver driver;

    private int examined;
    private int arrangement;

    public Matcher(Storage storage, Relations relations, Query query) {
        this.query = query;
        this.conditions = new Conditions(storage, relations, query);
        this.all = storage.archetypes;
        this.filters = conditions.filters.toArray(new RowFilter[0]);
        this.filtersRows = filters.length > 0;
        this.sparse = conditions.sparseTerms.isEmpty() && conditions.sourceTerms.isEmpty()
                ? null
                : new SparseDriver(storage, conditions.sparseTerms, conditions.sourceTerms);
    }

    /** Returns the matching archetypes, after a look at any that are new. */
    public List<Archetype> archetypes() {
        driver = null;
        if (arrangement != all.arrangement()) {
            arrangement = all.arrangement();
            archetypes.clear();
            matching.clear();
            examined = 0;
            if (sparse != null) {
                sparse.clear();
            }
        }
        for (; examined < all.size(); examined++) {
            if (conditions.admits(all.get(examined).signature)) {
                archetypes.add(all.get(examined));
                matching.set(examined);
            }
        }
        return archetypes;
    }

    /** Returns whether a chunk's archetype was among those that {@link #archetypes} last returned. */
    public boolean matches(Chunk chunk) {
        return matching.get(((Archetype) chunk.table).number);
    }

    /**
     * Lets the holders of the smallest sparse term, or a target's sources, drive the query, if they are few enough, and returns whether they do.
     * The world's structure must not change before the last use of what it finds.
     */
    public boolean narrow() {
        if (sparse != null) {
            int rows = rowsOfArchetypes();
            driver = sparse.find(matching, rows) ? sparse : null;
        }
        return driver != null;
    }

    /** Returns a number that the matching rows do not exceed. */
    public int mostRows() {
        return driver != null ? driver.rows() : rowsOfArchetypes();
    }

    /** Returns one of the chunks that {@link #narrow} found, which are in stored order, or null after the last. */
    public @Nullable Chunk narrowedChunk(int number) {
        return driver != null && number < driver.chunkCount() ? driver.chunk(number) : null;
    }

    /** Returns false if it is cheap to tell that no row of a chunk matches. */
    public boolean mayMatch(Chunk chunk) {
        return driver != null ? driver.rowsOf(chunk) != null : matches(chunk);
    }

    /** Sets a mask to the chunk's matching rows and returns whether there are any. */
    public boolean mask(Chunk chunk, long[] mask, @Nullable SystemState systemState) {
        Arrays.fill(mask, 0, RowMask.words(chunk.size), 0);
        return fillEmptyMask(chunk, mask, systemState) != 0;
    }

    /** As {@link #mask}, for a mask that is all zero. Returns a bit for each of its words that has a matching row. */
    public long fillEmptyMask(Chunk chunk, long[] mask, @Nullable SystemState systemState) {
        for (RowFilter filter : filters) {
            if (!filter.admits(chunk, systemState)) {
                return 0;
            }
        }
        long words = candidates(chunk, mask);
        RowFilter passed = driver == null ? null : driver.passed();
        for (RowFilter filter : filters) {
            if (filter == passed) {
                continue;
            }
            for (long left = words; left != 0; left &= left - 1) {
                int word = Long.numberOfTrailingZeros(left);
                mask[word] = filter.narrow(chunk, word, mask[word], systemState);
                words &= mask[word] == 0 ? ~(1L << word) : -1L;
            }
        }
        return words;
    }

    /** Returns whether one row matches. */
    public boolean matches(Chunk chunk, int row, @Nullable SystemState systemState) {
        long bit = matches(chunk) ? 1L << row : 0;
        for (int i = 0; i < filters.length && bit != 0; i++) {
            bit = filters[i].narrow(chunk, row >>> 6, bit, systemState);
        }
        return bit != 0;
    }

    /** Visits the chunks that may have matching rows. */
    public void forEachChunk(Consumer<Chunk> action) {
        if (narrow() && sparse != null) {
            for (int number = 0; number < sparse.chunkCount(); number++) {
                action.accept(sparse.chunk(number));
            }
            return;
        }
        List<Archetype> found = archetypes();
        for (int i = 0, count = found.size(); i < count; i++) {
            Archetype archetype = found.get(i);
            for (int number = 0; number < archetype.chunkCount(); number++) {
                action.accept(archetype.chunk(number));
            }
        }
    }

    private int rowsOfArchetypes() {
        List<Archetype> found = archetypes();
        int rows = 0;
        for (int i = 0; i < found.size(); i++) {
            rows += found.get(i).size();
        }
        return rows;
    }

    private long candidates(Chunk chunk, long[] mask) {
        if (driver == null) {
            RowMask.fill(mask, chunk.size);
            return chunk.size == 0 ? 0 : -1L >>> (Long.SIZE - RowMask.words(chunk.size));
        }
        Marks rows = driver.rowsOf(chunk);
        if (rows == null) {
            return 0;
        }
        for (long left = rows.usedWords(); left != 0; left &= left - 1) {
            int word = Long.numberOfTrailingZeros(left);
            mask[word] = rows.word(word);
        }
        return rows.usedWords();
    }
}
