package dev.colonnade.core.pass;

import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Archetypes;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.system.WorldInternals;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The chunks that any of some passes work on, in order of archetype and then of rows. */
public final class ChunkList {
    private final Archetypes all;
    private final Matcher[] matchers;

    /** For each matcher, how many of its narrowed chunks have been listed, or -1 if it scans its archetypes. */
    private final int[] taken;

    private Archetype[] archetypes = new Archetype[0];
    private int examined;
    private int arrangement;
    private Chunk[] chunks = new Chunk[1];
    private int size;
    private int rows;

    public ChunkList(WorldInternals internals, List<Pass> passes) {
        this.all = internals.engine.storage.archetypes;
        this.matchers = new Matcher[passes.size()];
        this.taken = new int[matchers.length];
        for (int i = 0; i < matchers.length; i++) {
            matchers[i] = passes.get(i).matcher;
        }
    }

    /** Takes the chunks as they are now. The world's structure must not change while the list is in use. */
    public void refresh() {
        if (examined != all.size() || arrangement != all.arrangement()) {
            arrangement = all.arrangement();
            examined = all.size();
            findArchetypes();
        }
        boolean narrowed = false;
        for (int i = 0; i < matchers.length; i++) {
            taken[i] = matchers[i].narrow() ? 0 : -1;
            narrowed |= taken[i] == 0;
        }
        size = 0;
        rows = 0;
        for (int i = 0; i < matchers.length; i++) {
            rows += taken[i] == 0 ? matchers[i].mostRows() : 0;
        }
        for (Archetype archetype : archetypes) {
            int before = size;
            if (narrowed) {
                addNarrowed(archetype);
            }
            if (!narrowed || isScanned(archetype)) {
                size = before;
                for (int number = 0; number < archetype.chunkCount(); number++) {
                    add(archetype.chunk(number));
                }
                rows += archetype.size();
            }
        }
    }

    public int size() {
        return size;
    }

    /** Returns the number of rows that the passes look at, matching or not. */
    public int rows() {
        return rows;
    }

    Chunk get(int number) {
        return chunks[number];
    }

    private void findArchetypes() {
        BitSet numbers = new BitSet();
        for (Matcher matcher : matchers) {
            for (Archetype archetype : matcher.archetypes()) {
                numbers.set(archetype.number);
            }
        }
        archetypes = new Archetype[numbers.cardinality()];
        for (int i = 0, number = -1; i < archetypes.length; i++) {
            number = numbers.nextSetBit(number + 1);
            archetypes[i] = all.get(number);
        }
    }

    private boolean isScanned(Archetype archetype) {
        for (int i = 0; i < matchers.length && archetype.size() > 0; i++) {
            if (taken[i] < 0 && matchers[i].matches(archetype.chunk(0))) {
                return true;
            }
        }
        return false;
    }

    /** Merges the narrowed matchers' chunks of one archetype. */
    private void addNarrowed(Archetype archetype) {
        int before = size;
        while (true) {
            int earliest = -1;
            int position = Integer.MAX_VALUE;
            for (int i = 0; i < matchers.length; i++) {
                Chunk next = taken[i] < 0 ? null : matchers[i].narrowedChunk(taken[i]);
                if (next != null && next.table == archetype && next.position < position) {
                    earliest = i;
                    position = next.position;
                }
            }
            if (earliest < 0) {
                return;
            }
            taken[earliest]++;
            if (size == before || chunks[size - 1] != archetype.chunk(position)) {
                add(archetype.chunk(position));
            }
        }
    }

    private void add(Chunk chunk) {
        if (size == chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * size);
        }
        chunks[size++] = chunk;
    }
}
