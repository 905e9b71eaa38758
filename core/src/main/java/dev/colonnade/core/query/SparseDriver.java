package dev.colonnade.core.query;

import dev.colonnade.core.relation.EdgeSet;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Marks;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a query's candidate rows from the holders of its smallest sparse term, or from the sources of a target. They come as marks on their chunks, and
 * the chunks in stored order, so the rows are visited just as a scan would visit them.
 */
final class SparseDriver {
    /** Finding a holder's row is a cache miss on one thread, which costs about as much as scanning so many rows. */
    private static final int ROWS_PER_HOLDER = 8;

    private static final Comparator<Found> STORED_ORDER = Comparator.comparingLong(Found::rank);

    /** The entities that have at least one of some sparse types, and the filter that tests for that. */
    record Holders(List<ComponentType> types, RowFilter filter) {}

    /** The entities with an edge to the one with a handle. */
    record Sources(EdgeSet edges, long target) {}

    private record Found(Chunk chunk, Marks rows) {
        long rank() {
            return (long) ((Archetype) chunk.table).number << 32 | chunk.position;
        }
    }

    private final Storage storage;

    private final List<Holders> terms;
    private final List<Sources> sourceTerms;

    /** Kept between runs, which mostly find the same chunks and then neither allocate nor sort. */
    private final List<Found> found = new ArrayList<>();

    private @Nullable Found[] byChunkId = new Found[0];
    private int rows;
    private @Nullable RowFilter passed;

    SparseDriver(Storage storage, List<Holders> terms, List<Sources> sourceTerms) {
        this.storage = storage;
        this.terms = terms;
        this.sourceTerms = sourceTerms;
    }

    /** Finds the candidates in some archetypes, given by number, unless a scan of their rows is cheaper. */
    boolean find(BitSet archetypes, int rowsToScan) {
        int tooMany = rowsToScan / ROWS_PER_HOLDER + 1;
        long fewest = tooMany;
        List<ComponentType> smallest = List.of();
        passed = null;
        for (int i = 0; i < terms.size(); i++) {
            if (holders(terms.get(i).types) < fewest) {
                smallest = terms.get(i).types;
                passed = terms.get(i).filter;
                fewest = holders(smallest);
            }
        }
        Sources sources = null;
        for (int i = 0; i < sourceTerms.size(); i++) {
            Sources term = sourceTerms.get(i);
            int count = storage.entities.locationOf(term.target) < 0
                    ? 0
                    : term.edges.countSources((int) term.target, (int) fewest);
            if (count < fewest) {
                sources = term;
                smallest = List.of();
                passed = null;
                fewest = count;
            }
        }
        if (fewest == tooMany) {
            clear();
            return false;
        }
        rows = 0;
        for (int i = 0; i < found.size(); i++) {
            found.get(i).rows.clear();
        }
        for (int i = 0; i < smallest.size(); i++) {
            SparseTable table = storage.peekSparse(smallest.get(i));
            for (int number = 0; table != null && number < table.chunkCount(); number++) {
                mark(table.chunk(number), archetypes);
            }
        }
        if (sources != null && fewest > 0) {
            sources.edges.forEachSource((int) sources.target, slot -> mark(slot, archetypes));
        }
        arrange();
        return true;
    }

    /** Returns a number that the candidates do not exceed. */
    int rows() {
        return rows;
    }

    /** Returns a filter that all candidates pass, because they were found as its holders. */
    @Nullable
    RowFilter passed() {
        return passed;
    }

    int chunkCount() {
        return found.size();
    }

    Chunk chunk(int number) {
        return found.get(number).chunk;
    }

    /** Returns a chunk's candidates, if it has any. */
    @Nullable
    Marks rowsOf(Chunk chunk) {
        Found entry = entryOf(chunk);
        return entry == null ? null : entry.rows;
    }

    /** Lets go of the chunks. */
    void clear() {
        while (!found.isEmpty()) {
            byChunkId[found.removeLast().chunk.id] = null;
        }
    }

    private long holders(List<ComponentType> types) {
        long holders = 0;
        for (int i = 0; i < types.size(); i++) {
            SparseTable table = storage.peekSparse(types.get(i));
            holders += table == null ? 0 : table.size();
        }
        return holders;
    }

    private void mark(Chunk values, BitSet archetypes) {
        for (int row = 0; row < values.size; row++) {
            mark(values.entityIndex(row), archetypes);
        }
    }

    private void mark(int slot, BitSet archetypes) {
        int location = storage.entities.locationAt(slot);
        Chunk chunk = storage.chunks.at(location);
        if (archetypes.get(((Archetype) chunk.table).number)) {
            Found entry = entryOf(chunk);
            (entry != null ? entry : add(chunk)).rows.add(location & Chunk.ROW_MASK);
            rows++;
        }
    }

    private @Nullable Found entryOf(Chunk chunk) {
        Found entry = chunk.id < byChunkId.length ? byChunkId[chunk.id] : null;
        return entry != null && entry.chunk == chunk ? entry : null;
    }

    private Found add(Chunk chunk) {
        if (chunk.id >= byChunkId.length) {
            byChunkId = Arrays.copyOf(byChunkId, 2 * chunk.id + 1);
        }
        Found entry = new Found(chunk, new Marks());
        byChunkId[chunk.id] = entry;
        found.add(entry);
        return entry;
    }

    /** Drops the chunks that have no candidates any more, and puts the others in order. */
    private void arrange() {
        int kept = 0;
        long lastRank = -1;
        boolean ordered = true;
        for (int i = 0; i < found.size(); i++) {
            Found entry = found.get(i);
            if (!entry.rows.isEmpty()) {
                long rank = entry.rank();
                ordered &= rank > lastRank;
                lastRank = rank;
                if (kept++ != i) {
                    found.set(kept - 1, entry);
                }
            } else if (entryOf(entry.chunk) != null) {
                byChunkId[entry.chunk.id] = null;
            }
        }
        while (found.size() > kept) {
            found.removeLast();
        }
        if (!ordered) {
            found.sort(STORED_ORDER);
        }
    }
}
