package dev.colonnade.core.replication;

import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.Table;
import dev.colonnade.memory.IntList;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The entities that matched a sender's query at its last packet. It remembers each chunk's matching rows, so that it
 * need only look at the entities of rows that differ.
 */
final class SelectedEntities {
    /** Hears of the members' rows. */
    interface Visitor {
        /** An entity that was a member already is in another row. */
        void moved(Chunk chunk, int row, int slot);

        /** Comes last for each chunk, with its members' rows, and whether no entity can have replaced another. */
        void scanned(Chunk chunk, long[] mask, boolean sameRows);
    }

    private static final class Seen {
        final long[] mask = new long[RowMask.WORDS];
        int[] slots = {};

        @Nullable
        Table table;

        long replacements;
        long round;
    }

    final BitSet slots = new BitSet();

    /** The slots whose member came, went or was replaced in the last update. */
    final BitSet turnover = new BitSet();

    private final EntityTable entities;
    private final IdentityHashMap<Chunk, Seen> chunks = new IdentityHashMap<>();
    private final BitSet placed = new BitSet();
    private final IntList vacated = new IntList();
    private final long[] mask = new long[RowMask.WORDS];
    private final int[] rowSlots = new int[Chunk.ROWS];
    private int[] generations = {};
    private long round;

    SelectedEntities(EntityTable entities) {
        this.entities = entities;
    }

    boolean includes(long handle) {
        return entities.locationOf(handle) >= 0 && slots.get((int) handle);
    }

    /**
     * Follows a selection. A new entity can take both the slot and the row of an old one. That shows in its change ticks,
     * so the visitor calls {@link #checkGenerations} for those; here, only chunks without such ticks are checked.
     */
    void update(LiveSelection selection, Predicate<Chunk> hasTicks, Visitor visitor) {
        round++;
        turnover.clear();
        selection.forEachRun(cursor -> {
            Chunk chunk = cursor.chunk();
            if (cursor.count() == chunk.size) {
                Arrays.fill(mask, 0);
                RowMask.fill(mask, chunk.size);
            } else {
                System.arraycopy(cursor.mask, 0, mask, 0, mask.length);
            }
            // The mask stands for the chunk's other runs.
            cursor.select(chunk.size, chunk.size);
            boolean sameRows = compare(chunk, chunks.computeIfAbsent(chunk, _ -> new Seen()), hasTicks, visitor);
            visitor.scanned(chunk, mask, sameRows);
        });
        chunks.values().removeIf(seen -> {
            for (int word = 0; seen.round != round && word < RowMask.WORDS; word++) {
                vacate(seen, word, seen.mask[word]);
            }
            return seen.round != round;
        });
        for (int i = 0; i < vacated.size(); i++) {
            if (!placed.get(vacated.get(i))) {
                turnover.set(vacated.get(i));
            }
        }
        // Clearing a set's last bit scans its words, so those that left go all at once.
        BitSet left = (BitSet) turnover.clone();
        left.andNot(placed);
        slots.andNot(left);
        placed.clear();
        vacated.clear();
    }

    /** Finds the members that have been replaced, among the first of some slots. */
    void checkGenerations(int[] some, int count) {
        // With nothing else in the loop, the processor overlaps its cache misses.
        long differences = 0;
        for (int i = 0; i < count; i++) {
            differences |= (int) (entities.handleAt(some[i]) >>> 32) ^ generations[some[i]];
        }
        for (int i = 0; differences != 0 && i < count; i++) {
            var _ = checkGeneration(some[i]);
        }
    }

    /** Makes the entity in a matching row a member, and returns whether it was one already. */
    private boolean checkGeneration(int slot) {
        int generation = (int) (entities.handleAt(slot) >>> 32);
        if (slots.get(slot) && generations[slot] == generation) {
            return true;
        }
        if (slot >= generations.length) {
            generations = Arrays.copyOf(generations, Math.max(slot + 1, generations.length * 3 / 2));
        }
        generations[slot] = generation;
        slots.set(slot);
        placed.set(slot);
        turnover.set(slot);
        return false;
    }

    /** Returns whether the rows have stayed where they were. */
    private boolean compare(Chunk chunk, Seen seen, Predicate<Chunk> hasTicks, Visitor visitor) {
        boolean sameTable = seen.table == chunk.table;
        boolean sameRows = sameTable && seen.replacements == chunk.replacements;
        seen.round = round;
        seen.table = chunk.table;
        seen.replacements = chunk.replacements;
        if (sameRows && Arrays.equals(seen.mask, mask)) {
            return true;
        }
        MemorySegment.copy(chunk.data, ValueLayout.JAVA_INT, 0, rowSlots, 0, chunk.size);
        if (seen.slots.length < chunk.size) {
            seen.slots = Arrays.copyOf(seen.slots, chunk.paddedSize(Chunk.ROWS));
        }
        boolean suspectsAll = !sameTable || (!sameRows && !hasTicks.test(chunk));
        for (int word = 0; word < RowMask.WORDS; word++) {
            long both = seen.mask[word] & mask[word];
            long kept = suspectsAll || both == 0 ? 0 : both & sameSlots(seen, word, chunk.size);
            vacate(seen, word, seen.mask[word] & ~kept);
            for (long rows = mask[word] & ~kept; rows != 0; rows &= rows - 1) {
                int row = word << 6 | Long.numberOfTrailingZeros(rows);
                seen.slots[row] = rowSlots[row];
                placed.set(rowSlots[row]);
                if (checkGeneration(rowSlots[row])) {
                    visitor.moved(chunk, row, rowSlots[row]);
                }
            }
            seen.mask[word] = mask[word];
        }
        return sameRows;
    }

    private long sameSlots(Seen seen, int word, int size) {
        int from = word << 6;
        int to = Math.min(size, from + Long.SIZE);
        long same = -1L;
        if (!Arrays.equals(seen.slots, from, to, rowSlots, from, to)) {
            for (int row = from; row < to; row++) {
                same &= seen.slots[row] == rowSlots[row] ? -1L : ~(1L << row);
            }
        }
        return same;
    }

    private void vacate(Seen seen, int word, long rows) {
        for (long left = rows; left != 0; left &= left - 1) {
            vacated.add(seen.slots[word << 6 | Long.numberOfTrailingZeros(left)]);
        }
    }
}
