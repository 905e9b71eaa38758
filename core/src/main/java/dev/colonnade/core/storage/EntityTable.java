package dev.colonnade.core.storage;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;

/**
 * One 8-byte entry per slot: the generation in the high half, and in the low half the row's location or, with the sign
 * bit set, the next free slot. A free slot already holds the generation of its next use.
 */
public final class EntityTable {
    public static final int MAX_ENTITIES = 1 << 30;

    /** The end of the free list. */
    public static final int NO_SLOT = Integer.MAX_VALUE;

    private static final int NOT_ALIVE = Integer.MIN_VALUE;

    /** The low half of a slot that is neither alive nor free: loaded but not yet placed, or retired. */
    private static final int UNLISTED = NOT_ALIVE | (NO_SLOT - 1);

    /**
     * Low halves from here up to {@link #UNLISTED}, which no free list reaches, are claims plus their {@link #epoch}.
     */
    private static final int CLAIMED = NOT_ALIVE | MAX_ENTITIES;

    private static final long GENERATION = 0xFFFF_FFFF_0000_0000L;
    private static final long ONE_GENERATION = 1L << 32;

    private final LongArray entries;
    private int slots;
    private int firstFree = NO_SLOT;
    private int freeSlots;
    private long epoch;

    public EntityTable(SlabPool pool) {
        entries = new LongArray(pool);
    }

    /** Returns the handle of the first entity to use a slot. */
    public static long firstHandle(int index) {
        return ONE_GENERATION | index;
    }

    /** Returns the number of restores and rewinds so far. After each, a handle may mean another entity. */
    public long epoch() {
        return epoch;
    }

    /** Returns the number of slots ever used. */
    public int slots() {
        return slots;
    }

    /** Returns the location of a handle's row, or a negative number if it is not alive. */
    public int locationOf(long handle) {
        int index = (int) handle;
        if (Integer.compareUnsigned(index, slots) >= 0) {
            return -1;
        }
        long entry = entries.getReserved(index);
        return (entry ^ handle) >>> 32 == 0 ? (int) entry : -1;
    }

    /** As {@link #locationOf}, for slots in use of one {@link SlotSet} range, with generations given by slot. */
    void locationsOf(int base, int[] distances, int count, IntArray generations, int[] locations) {
        MemorySegment page = Raw.exact(entries.pageOf(base));
        for (int i = 0; i < count; i++) {
            int slot = base + distances[i];
            long entry = Raw.getLong(page, LongArray.offsetOf(slot));
            locations[i] = (int) (entry >>> 32) == generations.get(slot) ? (int) entry : -1;
        }
    }

    /** As {@link #locationOf}, for a list's first handles. */
    public void locationsOf(long[] handles, int count, int[] locations) {
        // With nothing else in the loop, the processor overlaps its cache misses.
        for (int i = 0; i < count; i++) {
            locations[i] = locationOf(handles[i]);
        }
    }

    /** Returns the location of the entity in a slot, or a negative number if there is none. */
    public int locationAt(int index) {
        return (int) entries.getReserved(index);
    }

    public long handleAt(int index) {
        return (entries.getReserved(index) & GENERATION) | index;
    }

    /** Returns the memory that holds the entry of a slot in use, for {@link #handleNear}. */
    public MemorySegment pageOf(int index) {
        return Raw.exact(entries.pageOf(index));
    }

    /** As {@link #handleAt}, for a slot that is probably in the page of another, which a loop has looked up once. */
    public long handleNear(MemorySegment page, int other, int index) {
        // A claim during the loop can move pages, but only into the head.
        return !entries.isInHead(index) && LongArray.sharePage(index, other)
                ? (Raw.getLong(page, LongArray.offsetOf(index)) & GENERATION) | index
                : handleAt(index);
    }

    /** Finds the handles in many slots, in bulk if they are known to be consecutive. */
    public void handlesAt(int[] indices, int count, boolean consecutive, long[] handles) {
        entries.gather(indices, count, consecutive, handles);
        for (int i = 0; i < count; i++) {
            handles[i] = (handles[i] & GENERATION) | indices[i];
        }
    }

    public Entity entityAt(int index) {
        return Entity.fromLong(handleAt(index));
    }

    /** Makes sure that this many claims will succeed. */
    public void reserve(int count) {
        if (count - freeSlots > LongArray.roomAfter(slots)) {
            checkLimit(count);
            entries.reserveInHead((long) slots + count - freeSlots);
        }
    }

    /** Throws if no budget would allow this many claims. */
    public void checkLimit(int count) {
        if ((long) slots + count - freeSlots > MAX_ENTITIES) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "The world would hold more than " + MAX_ENTITIES + " entities.",
                    "Spread them over several worlds.");
        }
    }

    /** Returns the slot that the next claim will take. */
    public int upcoming() {
        return firstFree == NO_SLOT ? slots : firstFree;
    }

    /** Tells the slots that the next reserved claims will take. */
    public void forEachUpcoming(int count, IntConsumer action) {
        int free = firstFree;
        for (int i = 0; i < count; i++) {
            if (i < freeSlots) {
                action.accept(free);
                free = locationAt(free) & NO_SLOT;
            } else {
                action.accept(slots + i - freeSlots);
            }
        }
    }

    /** Fills an array, from a position on, with the handles that the next reserved claims will return. */
    public void upcomingHandles(long[] handles, int from) {
        int free = firstFree;
        int unused = slots;
        for (int i = from; i < handles.length; i++) {
            if (free == NO_SLOT) {
                handles[i] = firstHandle(unused++);
            } else {
                long entry = entries.getReserved(free);
                handles[i] = (entry & GENERATION) | free;
                free = (int) entry & NO_SLOT;
            }
        }
    }

    /** Takes a reserved slot and returns its handle, which comes alive when its row is located. */
    public long claim() {
        return claimAt(claimMark(epoch));
    }

    /** Takes a reserved slot for the row at a location, and returns its handle. */
    public long claimAt(int location) {
        int index = firstFree;
        long generation = ONE_GENERATION;
        if (index == NO_SLOT) {
            index = slots++;
        } else {
            long entry = entries.getReserved(index);
            generation = entry & GENERATION;
            firstFree = (int) entry & NO_SLOT;
            freeSlots--;
        }
        entries.set(index, generation | Integer.toUnsignedLong(location));
        return generation | index;
    }

    /** Returns whether a handle was claimed in this epoch, and neither placed nor freed since. */
    public boolean isClaimed(long handle) {
        return hasEntry(handle, claimMark(epoch));
    }

    /**
     * Frees the slot of a handle that was claimed in some epoch, if that claim still stands. A checkpoint keeps a claim
     * as it is, and a snapshot keeps it without its epoch.
     */
    public void freeClaim(long handle, long claimedIn) {
        if (hasEntry(handle, claimMark(claimedIn)) || hasEntry(handle, UNLISTED)) {
            freeHandle(handle);
        }
    }

    /** Claims reserved slots for some rows of a chunk, and brings them alive there. */
    public void populate(Chunk chunk, int from, int to) {
        int row = from;
        for (; row < to && freeSlots > 0; row++) {
            chunk.setEntityIndex(row, (int) claimAt(chunk.location(row)));
        }
        chunk.numberEntities(row, to, slots);
        entries.setAscending(slots, to - row, ONE_GENERATION | chunk.location(row));
        slots += to - row;
    }

    /** Brings the first of some handles that are claimed alive in the rows after a chunk's last, and counts them. */
    public int populate(Chunk chunk, long[] handles, int from, int to) {
        int mark = claimMark(epoch);
        int count = 0;
        for (; from + count < to && hasEntry(handles[from + count], mark); count++) {
            int index = (int) handles[from + count];
            locate(index, chunk.location(chunk.size + count));
            chunk.setEntityIndex(chunk.size + count, index);
        }
        return count;
    }

    /** Ends a slot's current use. One whose generations have run out is retired, as generation 0. */
    public void free(int index) {
        freeHandle(handleAt(index));
    }

    /** As {@link #free(int)}, for a slot's current handle, which spares reading its entry. */
    public void freeHandle(long handle) {
        long next = (handle & GENERATION) + ONE_GENERATION;
        if (next == 0) {
            entries.set((int) handle, Integer.toUnsignedLong(UNLISTED));
            return;
        }
        push((int) handle, next);
    }

    /** Frees the slots of one {@link SlotSet} range. The lowest is reused first, so that new rows get ascending slots. */
    public void free(int base, int[] distances, int count) {
        MemorySegment page = Raw.exact(entries.pageOf(base));
        int head = firstFree;
        int retired = 0;
        for (int i = count - 1; i >= 0; i--) {
            long at = LongArray.offsetOf(base + distances[i]);
            long next = (Raw.getLong(page, at) & GENERATION) + ONE_GENERATION;
            Raw.setLong(page, at, next | Integer.toUnsignedLong(next == 0 ? UNLISTED : NOT_ALIVE | head));
            if (next == 0) {
                retired++;
            } else {
                head = base + distances[i];
            }
        }
        firstFree = head;
        freeSlots += count - retired;
    }

    public int freeSlots() {
        return freeSlots;
    }

    /** Adds slots that are neither alive nor free, one for each of the first generations given. */
    public void addSlots(int[] generations, int count) {
        entries.reserveInHead((long) slots + count);
        entries.setHalves(slots, generations, count, UNLISTED);
        slots += count;
    }

    /** Returns whether a number is a slot that is neither alive, free nor retired. */
    public boolean isUnused(int index) {
        long entry = index >= 0 && index < slots ? entries.getReserved(index) : 0;
        return (int) entry == UNLISTED && (entry & GENERATION) != 0;
    }

    /** Brings some of the slots given alive in adjacent rows, or returns false at the first that is not unused. */
    public boolean revive(int[] indices, int from, int count, int firstLocation) {
        for (int i = 0; i < count; i++) {
            int index = indices[from + i];
            if (!isUnused(index)) {
                return false;
            }
            locate(index, firstLocation + i);
        }
        return true;
    }

    /** Puts a slot that is neither alive nor free at the head of the free list, with the generation that it has. */
    public void offer(int index) {
        push(index, entries.getReserved(index) & GENERATION);
    }

    /** Makes sure that {@link #copyFrom} will succeed. */
    public void reserveLike(EntityTable other) {
        entries.reserveLike(other.entries);
    }

    public void copyFrom(EntityTable other) {
        entries.copyFrom(other.entries);
        copyCounts(other);
    }

    /** Gives back the room that was kept for more slots. */
    void shrink() {
        entries.trimHead();
    }

    /** Gives the memory back. The table is not used afterwards. */
    public void release() {
        entries.release();
    }

    void takeOver(EntityTable other) {
        entries.takeOver(other.entries);
        copyCounts(other);
    }

    private static int claimMark(long claimedIn) {
        return CLAIMED + (int) (claimedIn % (UNLISTED - CLAIMED));
    }

    private boolean hasEntry(long handle, int low) {
        int index = (int) handle;
        return index >= 0
                && index < slots
                && (handle & GENERATION) != 0
                && entries.getReserved(index) == ((handle & GENERATION) | Integer.toUnsignedLong(low));
    }

    private void push(int index, long generation) {
        entries.set(index, generation | Integer.toUnsignedLong(NOT_ALIVE | firstFree));
        firstFree = index;
        freeSlots++;
    }

    private void copyCounts(EntityTable other) {
        slots = other.slots;
        firstFree = other.firstFree;
        freeSlots = other.freeSlots;
        epoch++;
    }

    /** Moves a slot's generation ahead, which spares a test four billion despawns. */
    public void skipToGeneration(int index, int generation) {
        entries.set(index, (long) generation << 32 | (entries.getReserved(index) & ~GENERATION));
    }

    void locate(int index, int location) {
        entries.setLow(index, location);
    }
}
