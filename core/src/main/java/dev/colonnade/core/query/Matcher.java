package dev.colonnade.core.query;

import dev.colonnade.core.Query;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Archetypes;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.Storage;
import java.util.ArrayList;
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
    private int examined;
    private int arrangement;

    public Matcher(Storage storage, Relations relations, Query query) {
        this.query = query;
        this.conditions = new Conditions(storage, relations, query);
        this.all = storage.archetypes;
        this.filters = conditions.filters.toArray(RowFilter[]::new);
        this.filtersRows = filters.length > 0;
    }

    /** Returns the matching archetypes, after a look at any that are new. */
    public List<Archetype> archetypes() {
        if (arrangement != all.arrangement()) {
            arrangement = all.arrangement();
            archetypes.clear();
            matching.clear();
            examined = 0;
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

    /** Sets a mask to the chunk's matching rows and returns whether there are any. If not, the mask means nothing. */
    public boolean mask(Chunk chunk, long[] mask, @Nullable SystemState systemState) {
        for (RowFilter filter : filters) {
            if (!filter.admits(chunk, systemState)) {
                return false;
            }
        }
        RowMask.fill(mask, chunk.size);
        int words = RowMask.words(chunk.size);
        long any = -1;
        for (int i = 0; i < filters.length && any != 0; i++) {
            any = 0;
            for (int word = 0; word < words; word++) {
                if (mask[word] != 0) {
                    mask[word] = filters[i].narrow(chunk, word, mask[word], systemState);
                    any |= mask[word];
                }
            }
        }
        return any != 0;
    }

    /** Returns whether one row matches. */
    public boolean matches(Chunk chunk, int row, @Nullable SystemState systemState) {
        long bit = matches(chunk) ? 1L << row : 0;
        for (int i = 0; i < filters.length && bit != 0; i++) {
            bit = filters[i].narrow(chunk, row >>> 6, bit, systemState);
        }
        return bit != 0;
    }

    /** Visits the chunks of the matching archetypes. */
    public void forEachChunk(Consumer<Chunk> action) {
        List<Archetype> found = archetypes();
        for (int i = 0, count = found.size(); i < count; i++) {
            Archetype archetype = found.get(i);
            for (int number = 0; number < archetype.chunkCount(); number++) {
                action.accept(archetype.chunk(number));
            }
        }
    }
}
