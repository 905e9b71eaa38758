package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.snapshot.format.BlockWriter;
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
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Mix;
import dev.colonnade.memory.Raw;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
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
    private final Digest digest = new Digest();
    private final BlockWriter out = new BlockWriter(digest);
    private final SavedEntities everything;
    private final ReferenceWriter references;

    /** Hashes the blocks that a writer sends, without their checksums, which depend on all earlier ones. */
    private static final class Digest implements WritableByteChannel {
        long hash;

        @Override
        public int write(ByteBuffer block) {
            int length = block.remaining();
            while (block.remaining() > Integer.BYTES) {
                hash = Mix.of(hash ^ (block.remaining() >= Integer.BYTES + Long.BYTES ? block.getLong() : block.get()));
            }
            block.position(block.limit());
            return length;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }

    public IdentityHash(WorldInternals internals) {
        this.internals = internals;
        this.engine = internals.engine;
        this.storage = engine.storage;
        this.identities = storage.identities;
        this.everything = new SavedEntities(storage, null);
        this.references = new ReferenceWriter(out, everything, true);
        // Codecs are the user's code.
        storage.guard.enterIteration();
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
                        sum[0] += ofValue(Mix.of(name, identities.keyIn(chunk.entityIndex(row))), schema, chunk, row);
                    }
                });
            }
        }
        for (EdgeTable edges : engine.relations.tables()) {
            long name = Mix.of(1, edges.relation.name());
            everything.forEachEdge(edges, (source, target) -> sum[0] += ofPair(name, source, target, true));
        }
        for (LinkTable links : engine.relations.linkTables()) {
            sum[0] += links.isTransient() ? 0 : ofLinks(links);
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
                    hashes.put("the resource " + schema.name(), ofValue(0, schema, cells, 0));
                }
            }
        }
        for (Section section : internals.sections.all()) {
            section.save(new SectionOutput(out, everything, false));
            hashes.put("the " + section.name(), takeDigest());
        }
        return hashes;
    }

    @Override
    public void close() {
        storage.guard.leaveIteration();
        out.close();
    }

    private long ofLinks(LinkTable links) {
        long[] sum = {0};
        long name = Mix.of(2, links.link.name());
        LinkValues values = links.values;
        Schema schema = values == null ? null : Schema.of(values.type);
        links.forEach(storage.entities.slots(), (source, target, row) -> {
            long ends = ofPair(name, source, target, links.isDirected());
            sum[0] += values == null || schema == null
                    ? ends
                    : ofValue(ends, schema, values.rows().chunkOf(row), row & Chunk.ROW_MASK);
        });
        return sum[0];
    }

    private long ofPair(long name, int source, int target, boolean directed) {
        long from = identities.keyIn(source);
        long to = identities.keyIn(target);
        return directed || from < to ? Mix.of(Mix.of(name, from), to) : Mix.of(Mix.of(name, to), from);
    }

    private long ofValue(long start, Schema type, Cells cells, int row) {
        long hash = start;
        for (int leaf = 0; leaf < type.leaves().size(); leaf++) {
            hash = Mix.of(hash ^ ofCell(type, leaf, cells, row));
        }
        return hash;
    }

    private long ofCell(Schema type, int leaf, Cells cells, int row) {
        LeafKind kind = type.leaves().get(leaf).kind();
        if (kind == LeafKind.REFERENCE) {
            references.write(type, type.forms().get(leaf), cells.references[type.column(cells, leaf)][row]);
            return takeDigest();
        }
        long bits = Raw.getBits(cells.data, type.offset(cells, leaf, row), kind.width());
        return switch (kind) {
            case FLOAT -> Float.floatToIntBits(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.doubleToLongBits(Double.longBitsToDouble(bits));
            case BOOLEAN -> bits == 0 ? 0 : 1;
            case ENTITY -> identities.keyOf(bits);
            default -> bits;
        };
    }

    private long takeDigest() {
        out.endPart();
        long hash = digest.hash;
        digest.hash = 0;
        return hash;
    }
}
