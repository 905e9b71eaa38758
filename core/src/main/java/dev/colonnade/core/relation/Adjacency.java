package dev.colonnade.core.relation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * For each slot, a sorted list of other slots, each optionally with the row of a record. Being sorted, a list does not
 * depend on the order of the edits that made it.
 *
 * <p>A list is a <em>run</em> of adjacent entries. One that outgrows the largest run becomes a <em>branch</em>: sixteen
 * lists, chosen by four bits of the other slot, and their total length. So no edit moves more than one run, however
 * long the list. A list is named by one {@code long}, which is 0 if it is empty: its address, its size class, and the
 * length of a run. Removing never takes memory.
 */
public final class Adjacency {
    /** Receives one entry. It must not edit the list that it is given. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int other, int row);
    }

    public static final int ABSENT = -1;
    public static final int SHORT_LIST = 16;

    /** The entries that a run of each size class holds. All are even, so that a run fills whole words. */
    private static final int[] CAPACITIES = {2, 4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, 96, 128, 192, 256};

    private static final int LONGEST_RUN = CAPACITIES[CAPACITIES.length - 1];
    private static final int BRANCH = CAPACITIES.length;
    private static final int DIGIT_BITS = 4;
    private static final int CHILDREN = 1 << DIGIT_BITS;
    private static final int TOP_SHIFT = Integer.numberOfTrailingZeros(EntityTable.MAX_ENTITIES) - DIGIT_BITS;

    /** More words than two insertions can take, even if each splits a run at every level. */
    private static final int HEADROOM = 6000;

    public final int entryBytes;

    /** Each slot's list, as a pair. */
    private final IntArray lists;

    /** The runs and branches. None crosses a page, and address 0 is not used. */
    private final LongArray words;

    /** For each size class, the first of a chain of free addresses. */
    private final int[] free = new int[BRANCH + 1];

    private int top = 1;
    private long revision;

    Adjacency(SlabPool pool, boolean hasRows) {
        this.entryBytes = hasRows ? 2 * Integer.BYTES : Integer.BYTES;
        this.lists = new IntArray(pool);
        this.words = new LongArray(pool);
    }

    /** Returns a number that changes with every edit, and whenever the memory may move. */
    public long revision() {
        return revision;
    }

    public int count(int slot) {
        return length(listOf(slot));
    }

    /** Returns an entry's row, which is 0 without records, or {@link #ABSENT}. */
    public int find(int slot, int other) {
        long list = listOf(slot);
        for (int shift = TOP_SHIFT; isBranch(list); shift -= DIGIT_BITS) {
            list = words.getReserved(childAddress(list, other, shift));
        }
        int position = position(list, other);
        return position < countOf(list) && otherAt(list, position) == other ? rowAt(list, position) : ABSENT;
    }

    public void forEach(int slot, Visitor visitor) {
        visit(listOf(slot), visitor);
    }

    /** Copies at most {@code most} of a slot's entries, after the first {@code skip}, and returns their number. */
    public int copy(int slot, int skip, int most, int[] others, int @Nullable [] rows, int at) {
        return copyList(listOf(slot), skip, most, others, rows, at);
    }

    /**
     * As {@link #copy} from the start, for a list that has no records and at most {@link #SHORT_LIST} entries. It may
     * overwrite that many in any case, since a fixed length has no branch to mispredict. For other lists it returns -1.
     */
    public int copyShort(int slot, int[] others, int at) {
        long list = listOf(slot);
        if (list == 0 || isBranch(list) || countOf(list) > SHORT_LIST || entryBytes != Integer.BYTES) {
            return list == 0 ? 0 : -1;
        }
        MemorySegment page = Raw.exact(pageOf(list));
        long start = LongArray.offsetOf(addressOf(list));
        if (start + SHORT_LIST * Integer.BYTES > page.byteSize()) {
            return -1;
        }
        for (int i = 0; i < SHORT_LIST; i++) {
            others[at + i] = Raw.getInt(page, start + (long) i * Integer.BYTES);
        }
        return countOf(list);
    }

    /** Returns the run with a slot's first entry from {@code from} on, or 0. */
    public long runFrom(int slot, int from) {
        long list = from < EntityTable.MAX_ENTITIES ? listOf(slot) : 0;
        return from == 0 && !isBranch(list) ? list : seek(list, TOP_SHIFT, from);
    }

    public static int countOf(long run) {
        return (int) run & 0xFFFF;
    }

    public MemorySegment pageOf(long run) {
        return words.pageOf(addressOf(run));
    }

    /** Returns where an entry is in its run's page. */
    public int offsetOf(long run, int position) {
        return (int) LongArray.offsetOf(addressOf(run)) + position * entryBytes;
    }

    /** Returns the position of a run's first entry from {@code other} on. */
    public int position(long run, int other) {
        int low = 0;
        for (int high = countOf(run); low < high; ) {
            int middle = (low + high) >>> 1;
            if (otherAt(run, middle) < other) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    void forEachSlot(IntConsumer action) {
        lists.forEachNonZero(index -> action.accept((int) (index >>> 1)));
    }

    /** Makes sure that an insertion for a slot will succeed, and one for another slot that was reserved with it. */
    void reserve(int slot) {
        if (top > Integer.MAX_VALUE - HEADROOM) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "The lists of one kind of link would take more than 16 GB.", "Call shrink(), which packs them.");
        }
        lists.reserve(2L * slot);
        words.reserveUpTo(top + HEADROOM);
    }

    /** Gives an empty list its run ahead of the insertions. It must get one, or be {@linkplain #clear cleared}. */
    void expect(int slot, int count) {
        if (count > 0 && listOf(slot) == 0) {
            reserve(slot);
            lists.setPair(2L * slot, allocate(sizeClassFor(Math.min(count, LONGEST_RUN))));
        }
    }

    /** Adds an entry that is not there, and that was reserved. */
    void insert(int slot, int other, int row) {
        revision++;
        lists.setPair(2L * slot, with(listOf(slot), TOP_SHIFT, other, row));
    }

    /** Removes an entry that is there. */
    void remove(int slot, int other) {
        revision++;
        lists.setPair(2L * slot, without(listOf(slot), TOP_SHIFT, other));
    }

    void clear(int slot) {
        long list = listOf(slot);
        if (list != 0) {
            revision++;
            freeAll(list);
            lists.setPair(2L * slot, 0);
        }
    }

    /** Gives an entry that is there another row. */
    void setRow(int slot, int other, int row) {
        long run = runFrom(slot, other);
        Raw.setInt(pageOf(run), offsetOf(run, position(run, other)) + Integer.BYTES, row);
    }

    /**
     * Packs the lists in order of slot, if that gives a quarter of their memory back. They pass through the heap, so that
     * it works under a full budget. Cursors look their place up again in any case, since the pool may move pages next.
     */
    void shrink(int slots) {
        revision++;
        long needed = 0;
        for (int slot = 0; slot < slots; slot++) {
            needed += packedWords(listOf(slot));
        }
        if (top - needed < Math.max(top / 4, HEADROOM)) {
            return;
        }
        // The ends of pages waste less than a sixteenth.
        long[] packed = new long[(int) (needed + needed / 16 + 1)];
        Arrays.fill(free, 0);
        top = 1;
        for (int slot = 0; slot < slots; slot++) {
            if (listOf(slot) != 0) {
                lists.setPair(2L * slot, pack(listOf(slot), packed));
            }
        }
        words.release();
        words.reserveUpTo(top);
        for (int address = 0; address < top; address++) {
            words.set(address, packed[address]);
        }
    }

    void release() {
        revision++;
        lists.release();
        words.release();
        Arrays.fill(free, 0);
        top = 1;
    }

    void reserveLike(Adjacency other) {
        lists.reserveLike(other.lists);
        words.reserveLike(other.words);
    }

    void copyFrom(Adjacency other) {
        lists.copyFrom(other.lists);
        words.copyFrom(other.words);
        copyCounts(other);
    }

    /** Replaces the lists by those of another, which is left empty. */
    void takeOver(Adjacency other) {
        lists.takeOver(other.lists);
        words.takeOver(other.words);
        copyCounts(other);
        other.release();
    }

    private void copyCounts(Adjacency other) {
        revision++;
        System.arraycopy(other.free, 0, free, 0, free.length);
        top = other.top;
    }

    private long with(long list, int shift, int other, int row) {
        if (isBranch(list)) {
            int child = childAddress(list, other, shift);
            words.set(child, with(words.getReserved(child), shift - DIGIT_BITS, other, row));
            words.set(addressOf(list) + CHILDREN, length(list) + 1L);
            return list;
        }
        int count = countOf(list);
        if (count == LONGEST_RUN) {
            return with(split(list, shift), shift, other, row);
        }
        long run = list;
        if (list == 0 || count == CAPACITIES[sizeClassOf(list)]) {
            run = newRun(count + 1, list, 0, count);
            freeAll(list);
        }
        MemorySegment page = pageOf(run);
        int position = position(run, other);
        int at = offsetOf(run, position);
        if (position < count) {
            Raw.copy(page, at, page, at + entryBytes, (long) (count - position) * entryBytes);
        }
        Raw.setInt(page, at, other);
        if (entryBytes > Integer.BYTES) {
            Raw.setInt(page, at + Integer.BYTES, row);
        }
        return run + 1;
    }

    private long without(long list, int shift, int other) {
        int count = length(list);
        if (count == 1) {
            freeAll(list);
            return 0;
        }
        if (isBranch(list)) {
            int child = childAddress(list, other, shift);
            words.set(child, without(words.getReserved(child), shift - DIGIT_BITS, other));
            words.set(addressOf(list) + CHILDREN, count - 1L);
            return list;
        }
        int at = offsetOf(list, position(list, other));
        Raw.copy(pageOf(list), at + entryBytes, pageOf(list), at, offsetOf(list, count - 1) - at);
        return list - 1;
    }

    private long split(long run, int shift) {
        long branch = allocate(BRANCH);
        for (int digit = 0, from = 0; digit < CHILDREN; digit++) {
            int to = from;
            while (to < LONGEST_RUN && digitOf(otherAt(run, to), shift) == digit) {
                to++;
            }
            words.set(addressOf(branch) + digit, to == from ? 0 : newRun(to - from, run, from, to - from));
            from = to;
        }
        words.set(addressOf(branch) + CHILDREN, LONGEST_RUN);
        freeAll(run);
        return branch;
    }

    /** Returns a run with room for some entries, which starts with a copy of some of another's. */
    private long newRun(int room, long source, int from, int count) {
        long run = allocate(sizeClassFor(room));
        if (count > 0) {
            Raw.copy(pageOf(source), offsetOf(source, from), pageOf(run), offsetOf(run, 0), (long) count * entryBytes);
        }
        return run + count;
    }

    private long seek(long list, int shift, int from) {
        if (!isBranch(list)) {
            return list != 0 && otherAt(list, countOf(list) - 1) >= from ? list : 0;
        }
        for (int first = digitOf(from, shift), digit = first; digit < CHILDREN; digit++) {
            long run = seek(words.getReserved(addressOf(list) + digit), shift - DIGIT_BITS, digit == first ? from : 0);
            if (run != 0) {
                return run;
            }
        }
        return 0;
    }

    private void visit(long list, Visitor visitor) {
        for (int digit = 0; isBranch(list) && digit < CHILDREN; digit++) {
            visit(words.getReserved(addressOf(list) + digit), visitor);
        }
        for (int position = 0; position < countOf(list); position++) {
            visitor.visit(otherAt(list, position), rowAt(list, position));
        }
    }

    private int copyList(long list, int skip, int most, int[] others, int @Nullable [] rows, int at) {
        int count = Math.min(most, length(list) - skip);
        if (count <= 0) {
            return 0;
        }
        if (isBranch(list)) {
            for (int child = addressOf(list), left = skip, done = 0; done < count; child++) {
                long below = words.getReserved(child);
                done += copyList(below, left, count - done, others, rows, at + done);
                left = Math.max(0, left - length(below));
            }
        } else if (entryBytes == Integer.BYTES) {
            MemorySegment.copy(Raw.exact(pageOf(list)), ValueLayout.JAVA_INT, offsetOf(list, skip), others, at, count);
        } else {
            for (int i = 0; i < count; i++) {
                others[at + i] = otherAt(list, skip + i);
                if (rows != null) {
                    rows[at + i] = rowAt(list, skip + i);
                }
            }
        }
        return count;
    }

    private long packedWords(long list) {
        long sum = list == 0 ? 0 : wordsOf(packedClassOf(list));
        for (int digit = 0; isBranch(list) && digit < CHILDREN; digit++) {
            sum += packedWords(words.getReserved(addressOf(list) + digit));
        }
        return sum;
    }

    /** Copies a list to its new address in an image of the words, and returns its new name. */
    private long pack(long list, long[] image) {
        if (list == 0) {
            return 0;
        }
        long copy = allocate(packedClassOf(list)) + countOf(list);
        for (int word = 0; word < wordsOf(sizeClassOf(copy)); word++) {
            image[addressOf(copy) + word] = words.getReserved(addressOf(list) + word);
        }
        for (int digit = 0; isBranch(list) && digit < CHILDREN; digit++) {
            image[addressOf(copy) + digit] = pack(image[addressOf(copy) + digit], image);
        }
        return copy;
    }

    private int wordsOf(int sizeClass) {
        return sizeClass == BRANCH ? CHILDREN + 1 : CAPACITIES[sizeClass] * entryBytes / Long.BYTES;
    }

    private static int packedClassOf(long list) {
        return isBranch(list) ? BRANCH : sizeClassFor(countOf(list));
    }

    private long allocate(int sizeClass) {
        int address = free[sizeClass];
        if (address != 0) {
            free[sizeClass] = (int) words.getReserved(address);
        } else {
            int size = wordsOf(sizeClass);
            int last = top + size - 1;
            address = LongArray.sharePage(top, last) ? top : last - (int) (LongArray.offsetOf(last) / Long.BYTES);
            top = address + size;
        }
        return (long) address << 32 | (long) sizeClass << 16;
    }

    private void freeAll(long list) {
        for (int digit = 0; isBranch(list) && digit < CHILDREN; digit++) {
            freeAll(words.getReserved(addressOf(list) + digit));
        }
        if (list != 0) {
            words.set(addressOf(list), free[sizeClassOf(list)]);
            free[sizeClassOf(list)] = addressOf(list);
        }
    }

    private long listOf(int slot) {
        return lists.getPair(2L * slot);
    }

    private int length(long list) {
        return isBranch(list) ? (int) words.getReserved(addressOf(list) + CHILDREN) : countOf(list);
    }

    private int otherAt(long run, int position) {
        return Raw.getInt(pageOf(run), offsetOf(run, position));
    }

    private int rowAt(long run, int position) {
        return entryBytes == Integer.BYTES ? 0 : Raw.getInt(pageOf(run), offsetOf(run, position) + Integer.BYTES);
    }

    private static int sizeClassFor(int count) {
        int sizeClass = 0;
        while (CAPACITIES[sizeClass] < count) {
            sizeClass++;
        }
        return sizeClass;
    }

    private static int childAddress(long branch, int other, int shift) {
        return addressOf(branch) + digitOf(other, shift);
    }

    private static int digitOf(int other, int shift) {
        return (other >>> shift) & (CHILDREN - 1);
    }

    private static boolean isBranch(long list) {
        return sizeClassOf(list) == BRANCH;
    }

    private static int sizeClassOf(long list) {
        return (int) list >>> 16;
    }

    private static int addressOf(long list) {
        return (int) (list >>> 32);
    }
}
