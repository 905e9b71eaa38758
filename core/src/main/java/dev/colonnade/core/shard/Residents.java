package dev.colonnade.core.shard;

import dev.colonnade.core.Entity;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** Finds a shard's own entities by layer, and any that it holds by key. */
final class Residents {
    /** Receives an entity and its layer. */
    interface Visitor {
        void visit(Entity entity, int layer);
    }

    private static final int FILTER_BITS = 1 << 16;

    private final Engine engine;
    private final Storage storage;
    private final ShardRegion region;
    private final Set<ComponentType> portable = new HashSet<>();
    private final long[] keys = new long[Chunk.ROWS];
    private final double[] coordinates = new double[Chunk.ROWS];

    Residents(Engine engine, ShardRegion region) {
        this.engine = engine;
        this.storage = engine.storage;
        this.region = region;
    }

    /** Visits the shard's own entities, but for most of those that are more than some layers inside its region. */
    void forEachNearBorder(int margin, Visitor visitor) {
        ShardRegion.Layers layers = region.layers();
        double low = layers.min() + (region.border(region.shard) + margin + 0.5) / layers.scale();
        double high = layers.min() + (region.border(region.shard + 1) - margin - 1.0) / layers.scale();
        for (Archetype archetype : storage.archetypes.all()) {
            for (int number = 0;
                    !archetype.signature.has(region.copy.id) && number < archetype.chunkCount();
                    number++) {
                Chunk chunk = archetype.chunk(number);
                readCoordinates(chunk);
                for (int row = 0; row < chunk.size; row++) {
                    if (!(coordinates[row] >= low && coordinates[row] < high)) {
                        visitor.visit(storage.entities.entityAt(chunk.entityIndex(row)), layerOf(coordinates[row]));
                    }
                }
            }
        }
    }

    void forEach(Visitor visitor) {
        forEachNearBorder(region.layers().count(), visitor);
    }

    /** Returns the layer of a living entity. */
    int layerOf(long handle) {
        int location = storage.require(handle);
        Chunk chunk = storage.chunks.at(location);
        ShardRegion.Position position = positionIn(chunk);
        long at = chunk.offset(chunk.format.firstColumn(position.type()) + position.leaf(), location & Chunk.ROW_MASK);
        return layerOf(
                switch (kindOf(position)) {
                    case DOUBLE -> Raw.getDouble(chunk.data, at);
                    case FLOAT -> Raw.getFloat(chunk.data, at);
                    default -> Raw.getInt(chunk.data, at);
                });
    }

    boolean isCopy(long handle) {
        int location = storage.entities.locationOf(handle);
        return location >= 0 && storage.chunks.at(location).format.firstColumn(region.copy) > 0;
    }

    /** Returns the entities, copies too, that have some keys. One pass over the keys costs less than keeping an index. */
    Map<Long, Entity> find(Set<Long> wanted) {
        Map<Long, Entity> found = new HashMap<>();
        if (wanted.isEmpty()) {
            return found;
        }
        boolean[] filter = new boolean[FILTER_BITS];
        wanted.forEach(key -> filter[Long.hashCode(key) & (FILTER_BITS - 1)] = true);
        for (Archetype archetype : storage.archetypes.all()) {
            for (int number = 0; number < archetype.chunkCount(); number++) {
                Chunk chunk = archetype.chunk(number);
                storage.identities.read(chunk, 0, chunk.size, keys);
                for (int row = 0; row < chunk.size; row++) {
                    if (filter[Long.hashCode(keys[row]) & (FILTER_BITS - 1)] && wanted.contains(keys[row])) {
                        found.put(keys[row], storage.entities.entityAt(chunk.entityIndex(row)));
                    }
                }
            }
        }
        return found;
    }

    /** Throws if the world holds anything that could not go from shard to shard. */
    void checkPortable() {
        if (engine.mutator.hooks.any()) {
            throw ShardRegion.refusal("have hooks, which a hand-over would fire", "Do their work in systems.");
        }
        if (engine.relations.tables().stream().anyMatch(edges -> edges.size() > 0)
                || engine.relations.linkTables().stream().anyMatch(links -> links.size() > 0)) {
            throw ShardRegion.refusal("have edges or links", "Store the other's identity in a long.");
        }
        for (Table table : storage.tables()) {
            for (ComponentType type : table.format.types) {
                if (table.size() > 0 && type != region.copy && !portable.contains(type)) {
                    checkPortable(type);
                }
            }
        }
    }

    /** Throws if two of this shard's entities have one identity. */
    void checkDistinct() {
        LongStream.Builder all = LongStream.builder();
        forEach((entity, _) -> all.add(storage.identities.keyOf(entity.toLong())));
        long[] sorted = all.build().sorted().toArray();
        for (int i = 1; i < sorted.length; i++) {
            if (sorted[i] == sorted[i - 1]) {
                throw ShardRegion.refusal("have two entities with the identity " + sorted[i], "Number them.");
            }
        }
    }

    private void checkPortable(ComponentType type) {
        if (type.descriptor.isTransient()) {
            throw ShardRegion.refusal("hand over " + type.name() + ", which is not saved", "Drop notSaved().");
        }
        Schema schema = Schema.of(type);
        for (int leaf = 0; leaf < type.leafCount; leaf++) {
            if (schema.forms().get(leaf).mayHoldHandles()) {
                throw ShardRegion.refusal(
                        "keep a handle, as " + schema.name(leaf) + " may", "Store the other's identity in a long.");
            }
        }
        portable.add(type);
    }

    private void readCoordinates(Chunk chunk) {
        ShardRegion.Position position = positionIn(chunk);
        MemorySegment data = Raw.exact(chunk.data);
        long start = chunk.offset(chunk.format.firstColumn(position.type()) + position.leaf(), 0);
        LeafKind kind = kindOf(position);
        if (kind == LeafKind.DOUBLE) {
            MemorySegment.copy(data, ValueLayout.JAVA_DOUBLE, start, coordinates, 0, chunk.size);
            return;
        }
        for (int row = 0; row < chunk.size; row++) {
            int bits = Raw.getInt(data, start + (long) row * Integer.BYTES);
            coordinates[row] = kind == LeafKind.FLOAT ? Float.intBitsToFloat(bits) : (double) bits;
        }
    }

    private ShardRegion.Position positionIn(Chunk chunk) {
        boolean identified = storage.identities.cover(chunk);
        for (ShardRegion.Position position : region.positions()) {
            if (identified && chunk.format.firstColumn(position.type()) > 0) {
                return position;
            }
        }
        throw ShardRegion.refusal(
                "have an entity without " + (identified ? "a position" : "an identity") + ", such as one with "
                        + chunk.format.types.stream().map(ComponentType::name).toList(),
                "Give it one, or keep its data in a resource.");
    }

    private int layerOf(double coordinate) {
        int layer = region.layers().layerOf().applyAsInt(coordinate);
        if (layer < 0) {
            throw ShardRegion.refusal(
                    "place an entity at " + coordinate, "Keep positions finite, and inside a lattice.");
        }
        return layer;
    }

    private static LeafKind kindOf(ShardRegion.Position position) {
        return position.type().layout.leaves().get(position.leaf()).kind();
    }
}
