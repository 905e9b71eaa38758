package dev.colonnade.core.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Rows that have left their archetypes, in order, and whose holes are still open.
 *
 * <p>Removing a row moves the table's last row into the hole, and in a long series most of those moves are of rows
 * that are about to go too. {@link #close} therefore plays the series on row numbers alone, and then moves each
 * surviving row once, to where single removals would have left it.
 */
public final class DelayedRemovals {
    /** Fewer rows than this are quicker to copy one by one than a column at a time. */
    private static final int WORTH_COLUMNS = 8;

    private static final int MOST_PER_MOVE = 256;
    private static final int[] NONE = {};

    private final Storage storage;
    private final List<Archetype> touched = new ArrayList<>();

    /** By archetype number: the locations of the holes, and how many there are. */
    private int[][] holes = {};

    private int[] counts = NONE;

    // The tail is the rows past the table's new size, numbered from 0. Only those ever move.

    /** Where each row of the tail is now: at a place in the tail or, complemented, at a location before it. */
    private int[] places = NONE;

    /** Which row of the tail is at each place in it. */
    private int[] occupants = NONE;

    private final int[] sourceRows = new int[MOST_PER_MOVE];
    private final int[] targetRows = new int[MOST_PER_MOVE];

    public DelayedRemovals(Storage storage) {
        this.storage = storage;
    }

    /** Notes that the row at a location has left. */
    public void add(int location) {
        Archetype archetype = (Archetype) storage.chunks.at(location).table;
        reserve(archetype, 1)[counts[archetype.number]++] = location;
    }

    /**
     * Moves the first entity of a list along an edge, with those after it that are in the same chunk and fit into the
     * same one, and returns their number.
     */
    public int move(long[] handles, int from, int to, Archetype.Edge edge) {
        EntityTable entities = storage.entities;
        Chunk source = storage.chunks.at(storage.require(handles[from]));
        Archetype archetype = (Archetype) source.table;
        Chunk sink = edge.target().nextRow();
        int most = Math.min(Math.min(to - from, MOST_PER_MOVE), sink.capacity - sink.size);
        int[] list = reserve(archetype, most);
        int listed = counts[archetype.number];
        int first = sink.size;
        int count = 0;
        int gaps = 0;
        for (; count < most; count++) {
            long handle = handles[from + count];
            int location = entities.locationOf(handle);
            if (location >> Chunk.SHIFT != source.id) {
                break;
            }
            entities.locate((int) handle, sink.location(first + count));
            list[listed + count] = location;
            gaps |= location - count - list[listed];
        }
        counts[archetype.number] += count;
        edge.target().extend(sink, count);
        if (count >= WORTH_COLUMNS && gaps == 0) {
            edge.columns().copy(source, list[listed] & Chunk.ROW_MASK, sink, first, count);
        } else if (count >= WORTH_COLUMNS) {
            for (int i = 0; i < count; i++) {
                sourceRows[i] = list[listed + i] & Chunk.ROW_MASK;
                targetRows[i] = first + i;
            }
            edge.columns().copy(source, sourceRows, sink, targetRows, count);
        } else {
            for (int i = 0; i < count; i++) {
                edge.columns().copyRow(source, list[listed + i] & Chunk.ROW_MASK, sink, first + i);
            }
        }
        return count;
    }

    /** Closes all the holes. */
    public void close() {
        while (!touched.isEmpty()) {
            Archetype archetype = touched.removeLast();
            int count = counts[archetype.number];
            counts[archetype.number] = 0;
            if (count < archetype.size()) {
                fill(archetype, holes[archetype.number], count);
            }
            archetype.truncate(archetype.size() - count);
            archetype.trim();
        }
    }

    /** Gives the working memory back. There must be no open hole. */
    public void shrink() {
        Arrays.fill(holes, NONE);
        places = NONE;
        occupants = NONE;
    }

    /** Returns an archetype's list of holes, with room for more. The caller adds at least one. */
    private int[] reserve(Archetype archetype, int more) {
        int number = archetype.number;
        if (number >= counts.length) {
            holes = Arrays.copyOf(holes, 2 * number + 1);
            Arrays.fill(holes, counts.length, holes.length, NONE);
            counts = Arrays.copyOf(counts, holes.length);
        }
        int needed = counts[number] + more;
        if (needed > holes[number].length) {
            holes[number] = Arrays.copyOf(holes[number], needed + Math.min(needed, archetype.size()) - 1);
        }
        if (counts[number] == 0) {
            touched.add(archetype);
        }
        return holes[number];
    }

    private void fill(Archetype archetype, int[] locations, int count) {
        int newSize = archetype.size() - count;
        if (places.length < count) {
            places = new int[count + count / 2];
            occupants = new int[places.length];
        }
        for (int row = 0; row < count; row++) {
            places[row] = row;
            occupants[row] = row;
        }

        for (int i = 0; i < count; i++) {
            int number = storage.chunks.at(locations[i]).position;
            int leaving = ((number << Chunk.SHIFT) | (locations[i] & Chunk.ROW_MASK)) - newSize;
            int hole = leaving < 0 ? ~locations[i] : places[leaving];
            int last = occupants[count - 1 - i];
            places[last] = hole;
            if (hole >= 0) {
                occupants[hole] = last;
            }
            if (leaving >= 0) {
                places[leaving] = 0;
            }
        }

        for (int row = 0; row < count; row++) {
            int hole = ~places[row];
            if (hole >= 0) {
                Chunk donor = archetype.chunkOf(newSize + row);
                archetype.moveRow(
                        donor, (newSize + row) & Chunk.ROW_MASK, storage.chunks.at(hole), hole & Chunk.ROW_MASK);
            }
        }
    }
}
