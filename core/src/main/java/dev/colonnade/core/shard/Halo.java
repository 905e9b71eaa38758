package dev.colonnade.core.shard;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.memory.Bits;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends entities to the neighbours, as snapshots: copies for their halos, and after a step those that have crossed. */
final class Halo {
    private static final ShardRegion.Copy COPY = new ShardRegion.Copy();

    private final World world;
    private final Storage storage;
    private final ShardRegion region;
    private final Residents residents;
    private final SharedEvents events;
    private final Messages messages;
    private final List<Entity> copies = new ArrayList<>();

    /** The keys of the copies that have been replaced since the last playback, at which commands may still aim. */
    private final Map<Long, Long> replaced = new HashMap<>();

    /** Whether there are copies, on any shard, and what has been written since they were made. */
    private boolean filled;

    private Bits written = Bits.EMPTY;

    Halo(World world, ShardRegion region, Residents residents, SharedEvents events, Messages messages) {
        this.world = world;
        this.storage = WorldInternals.of(world).engine.storage;
        this.region = region;
        this.residents = residents;
        this.events = events;
        this.messages = messages;
    }

    void noteWritten(Bits types) {
        written = written.union(types);
    }

    /** Makes sure that there are copies, with the present values of some types. */
    void provide(Bits types) {
        boolean moved = region.positions().stream().anyMatch(position -> written.has(position.type().id));
        if (filled && !moved && !written.intersects(types)) {
            return;
        }
        List<byte[]> arrived = send(Messages.Topic.HALO, region.haloLayers(), region::isInWindow, new ArrayList<>());
        copies.forEach(copy -> replaced.put(copy.toLong(), storage.identities.keyOf(copy.toLong())));
        events.across(() -> {
            despawn(copies);
            arrived.forEach(message -> copies.addAll(add(message)));
            copies.forEach(copy -> world.set(copy, COPY));
        });
        filled = true;
        written = Bits.EMPTY;
    }

    /** Returns the key of the entity that a handle is or was a copy of, or null. */
    @Nullable
    Long keyOfCopy(long handle) {
        return residents.isCopy(handle) ? Long.valueOf(storage.identities.keyOf(handle)) : replaced.get(handle);
    }

    void drop() {
        if (!copies.isEmpty()) {
            events.across(() -> despawn(copies));
        }
        replaced.clear();
        filled = false;
    }

    void handOver() {
        drop();
        List<Entity> leaving = new ArrayList<>();
        List<byte[]> arrived = send(Messages.Topic.HAND_OVER, 0, region::owns, leaving);
        events.across(() -> {
            despawn(leaving);
            arrived.forEach(this::add);
        });
    }

    private interface Interest {
        boolean of(int shard, int layer);
    }

    /** Sends each neighbour the entities in the layers that interest it, lists those, and returns what it gets back. */
    private List<byte[]> send(Messages.Topic topic, int margin, Interest interest, List<Entity> sent) {
        residents.checkPortable();
        int[] neighbours = region.neighbours();
        List<List<Entity>> lists = Stream.<List<Entity>>generate(ArrayList::new)
                .limit(neighbours.length)
                .toList();
        residents.forEachNearBorder(margin, (entity, layer) -> {
            if (!region.isInWindow(region.shard, layer)) {
                throw region.pastHalo("move or spawn an entity");
            }
            for (int i = 0; i < neighbours.length; i++) {
                if (interest.of(neighbours[i], layer)) {
                    lists.get(i).add(entity);
                    sent.add(entity);
                }
            }
        });
        return messages.swap(topic, neighbours, lists.stream().map(this::pack).toList());
    }

    private byte[] pack(List<Entity> entities) {
        return entities.isEmpty() ? new byte[0] : Messages.write(Snapshot.of(world, entities)::write);
    }

    private List<Entity> add(byte[] message) {
        return message.length == 0
                ? List.of()
                : Snapshot.read(new ByteArrayInputStream(message)).importInto(world);
    }

    private void despawn(List<Entity> entities) {
        storage.indexes.outdate();
        entities.reversed().forEach(world::despawn);
        entities.clear();
    }
}
