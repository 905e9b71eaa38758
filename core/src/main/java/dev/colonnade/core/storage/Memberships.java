package dev.colonnade.core.storage;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.SlabPool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Says which of a list of sparse tables, or of relations, each entity may be in, so that a despawn visits only those.
 *
 * <p>It is a cache of one bit per entity and table. Without it every table counts as possible. It is built once visits
 * in vain have cost as much as building does, so a program that rewinds more than it despawns never pays for it.
 */
public final class Memberships {
    /** A table that entities can be in. */
    public interface Member {
        int size();

        /** Tells the slot of every entity in the table, at least once. */
        void forEachSlot(IntConsumer action);

        /** Receives the table's position in the list, for {@link Memberships#add}. */
        void listedAt(int position);
    }

    /** Asking so few tables takes no longer than asking the bits. */
    private static final int FEW = 2;

    private final SlabPool pool;
    private final List<? extends Member> tables;

    /** For each 32 tables, a word per slot. It is empty while there is no cache. */
    private IntArray[] bits = new IntArray[0];

    private int count;
    private long visits;
    private long worthBuilding;

    /** The owner of the list calls {@link #renumber} after each change of it. */
    public Memberships(SlabPool pool, List<? extends Member> tables) {
        this.pool = pool;
        this.tables = tables;
    }

    /** Notes that an entity is now in a table. Leaving one needs no note. */
    public void add(int position, int slot) {
        if (bits.length > 0) {
            mark(position, slot);
        }
    }

    /** Returns the position of the first table from {@code from} on that an entity may be in, or -1. */
    public int next(int slot, int from) {
        if (count <= FEW || bits.length == 0) {
            return from < count ? from : -1;
        }
        for (int word = from >>> 5, wanted = -1 << from; word < bits.length; word++, wanted = -1) {
            int found = bits[word].get(slot) & wanted;
            if (found != 0) {
                return word << 5 | Integer.numberOfTrailingZeros(found);
            }
        }
        return -1;
    }

    /** Notes that an entity has been taken out of every table. */
    public void remove(int slot) {
        if (count <= FEW) {
            return;
        }
        for (IntArray words : bits) {
            words.take(slot);
        }
        if (bits.length == 0) {
            visits += count;
            if (visits > worthBuilding) {
                buildIfWorthwhile();
            }
        }
    }

    /** Drops the cache and its memory. It must follow any change of the tables that {@link #add} was not told of. */
    public void reset() {
        for (IntArray words : bits) {
            words.release();
        }
        bits = new IntArray[0];
        visits = 0;
        worthBuilding = 0;
    }

    /** As {@link #reset}, after tables have joined or left the list. */
    public void renumber() {
        reset();
        count = tables.size();
        for (int position = 0; position < count; position++) {
            tables.get(position).listedAt(position);
        }
    }

    private void buildIfWorthwhile() {
        worthBuilding = 0;
        for (int position = 0; position < tables.size(); position++) {
            worthBuilding += tables.get(position).size();
        }
        if (visits <= worthBuilding) {
            return;
        }
        List<IntArray> words = new ArrayList<>();
        for (int first = 0; first < tables.size(); first += Integer.SIZE) {
            words.add(new IntArray(pool));
        }
        bits = words.toArray(IntArray[]::new);
        for (int position = 0; position < tables.size(); position++) {
            int fixed = position;
            tables.get(position).forEachSlot(slot -> add(fixed, slot));
        }
    }

    private void mark(int position, int slot) {
        IntArray words = bits[position >>> 5];
        int word = words.get(slot);
        if ((word & 1 << position) != 0) {
            return;
        }
        try {
            words.reserve(slot);
            words.set(slot, word | 1 << position);
        } catch (ColonnadeException _) {
            // The system has no memory for a cache. The change that is under way must still succeed.
            reset();
        }
    }
}
