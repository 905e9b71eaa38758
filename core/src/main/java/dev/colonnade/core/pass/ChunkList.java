package dev.colonnade.core.pass;

import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Archetypes;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.system.WorldInternals;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The chunks that any of some passes work on, in order of archetype and then of rows. */
public final class ChunkList {
    private final Archetypes all;
    private final List<Pass> passes;
    private Archetype[] archetypes = new Archetype[0];
    private int examined;
    private int arrangement;
    private Chunk[] chunks = new Chunk[1];
    private int size;
    private int rows;

    public ChunkList(WorldInternals internals, List<Pass> passes) {
        this.all = internals.engine.storage.archetypes;
        this.passes = List.copyOf(passes);
    }

    /** Takes the chunks as they are now. The world's structure must not change while the list is in use. */
    public void refresh() {
        if (examined != all.size() || arrangement != all.arrangement()) {
            arrangement = all.arrangement();
            examined = all.size();
            archetypes = passes.stream()
                    .flatMap(pass -> pass.matcher.archetypes().stream())
                    .distinct()
                    .sorted(Comparator.comparingInt(archetype -> archetype.number))
                    .toArray(Archetype[]::new);
        }
        size = 0;
        rows = 0;
        for (Archetype archetype : archetypes) {
            int count = archetype.chunkCount();
            if (size + count > chunks.length) {
                chunks = Arrays.copyOf(chunks, 2 * (size + count));
            }
            for (int number = 0; number < count; number++) {
                chunks[size++] = archetype.chunk(number);
            }
            rows += archetype.size();
        }
    }

    public int size() {
        return size;
    }

    /** Returns the number of rows in the chunks, matching or not. */
    public int rows() {
        return rows;
    }

    Chunk get(int number) {
        return chunks[number];
    }
}
