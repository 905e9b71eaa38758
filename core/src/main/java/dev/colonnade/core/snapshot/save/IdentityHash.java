package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Identities;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Mix;
import java.lang.foreign.Arena;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Hashes a world without its orders and handles. Each value, edge and link is hashed with its entities' keys, and the
 * results are added up, so the parts of a world can be hashed apart.
 */
public final class IdentityHash implements AutoCloseable {
    private final Engine engine;
    private final WorldInternals internals;
    private final Storage storage;
    private final Identities identities;
    private final SavedEntities everything;
    private final ValueHash values;

    public IdentityHash(WorldInternals internals) {
        this.internals = internals;
        this.engine = internals.engine;
        this.storage = engine.storage;
        this.identities = storage.identities;
        this.everything = new SavedEntities(storage, null);
        this.values = new ValueHash(storage, identities::keyOf, false);
    }

    /** Joins the sum over the entities with what belongs to none. */
    public static long join(long entities, SortedMap<String, Long> globals) {
        long hash = entities;
        for (Map.Entry<String, Long> global : globals.entrySet()) {
            hash = Mix.of(Mix.of(hash, global.getKey()), global.getValue());
        }
        return hash;
    }

    /** Returns the sum over the entities, and over their components, edges and links. */
    public long ofEntities() {
        long[] sum = {0};
        for (Archetype archetype : storage.archetypes.all()) {
            RowList.of(archetype).forEach((cells, row) -> sum[0] += Mix.of(identities.keyAt((Chunk) cells, row)));
        }
        for (ComponentType type : storage.types.components()) {
            if (!type.descriptor.isTransient()) {
                Schema schema = Schema.of(type);
                long name = Mix.of(0, type.name());
                storage.forEachChunkOf(type, chunk -> {
                    for (int row = 0; row < chunk.size; row++) {
                        sum[0] += values.of(Mix.of(name, identities.keyIn(chunk.entityIndex(row))), schema, chunk, row);
                    }
                });
            }
        }
        for (EdgeTable edges : engine.relations.tables()) {
            long name = Mix.of(1, edges.relation.name());
            everything.forEachEdge(
                    edges,
                    (source, target) ->
                            sum[0] += ValueHash.ofPair(name, identities.keyIn(source), identities.keyIn(target), true));
        }
        for (LinkTable links : engine.relations.linkTables()) {
            sum[0] += links.isTransient() ? 0 : values.ofLinks(links, _ -> true, identities::keyIn);
        }
        return sum[0];
    }

    /** Returns a hash of the seed, of each resource, and of each section without what it holds of entities. */
    public SortedMap<String, Long> ofGlobals() {
        SortedMap<String, Long> hashes = new TreeMap<>(Map.of("the seed", engine.seed));
        try (Arena arena = Arena.ofConfined()) {
            for (ResourceCell cell : engine.resources.all()) {
                Object value = cell.value;
                if (value != null && !cell.descriptor.isTransient()) {
                    Schema schema = Schema.of(cell.descriptor);
                    Cells cells = schema.scratch(arena).stretches().getFirst().cells();
                    schema.write(cells, 0, value);
                    hashes.put("the resource " + schema.name(), values.of(0, schema, cells, 0));
                }
            }
        }
        for (Section section : internals.sections.all()) {
            section.save(new SectionOutput(values.out, everything, false));
            hashes.put("the " + section.name(), values.takeDigest());
        }
        return hashes;
    }

    @Override
    public void close() {
        values.close();
    }
}
