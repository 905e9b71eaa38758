package dev.colonnade.core.replication;

import dev.colonnade.core.Replica;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;

/** A receiver's entities, by their slots in the sender's world. It is an index of their {@link Replica} components. */
final class Replicas {
    private final Storage storage;
    private final ComponentType marker;
    private final int replication;
    private final SlotMap handles = new SlotMap();
    private long epoch = -1;

    /** How many entities with the marker were not this receiver's, at the last count. */
    private int others;

    Replicas(Protocol protocol) {
        this.storage = protocol.storage;
        this.marker = storage.types.component(Replica.class);
        this.replication = protocol.fingerprint;
    }

    /** Returns the handle that was given to a remote slot, or 0. The client may have despawned the entity since. */
    long handleOf(int remoteSlot) {
        return handles.get(remoteSlot);
    }

    /** Returns the sender's handle for one of this receiver's entities, and 0 for any other handle. */
    long remoteOf(long handle) {
        long remote = markOf(handle);
        return remote != 0 && handles.get((int) remote) == handle ? remote : 0;
    }

    Replica add(long remote, long handle) {
        handles.put((int) remote, handle);
        return new Replica(replication, remote);
    }

    void remove(int remoteSlot) {
        handles.remove(remoteSlot);
    }

    /** Returns the remote slots in ascending order. */
    int[] remoteSlots() {
        return handles.slots();
    }

    boolean wereRewound() {
        return epoch != storage.entities.epoch();
    }

    /** Catches up with what the client did to its world, and returns whether the entities are as packets left them. */
    boolean areIntact() {
        boolean sameEpoch = !wereRewound();
        int marked = storage.archetypes.all().stream()
                .filter(archetype -> archetype.signature.has(marker.id))
                .mapToInt(Table::size)
                .sum();
        if (sameEpoch && marked == others + handles.size()) {
            return true;
        }
        int before = handles.size();
        for (int slot : handles.slots()) {
            if (!sameEpoch || remoteOf(handles.get(slot)) == 0) {
                handles.remove(slot);
            }
        }
        if (!sameEpoch) {
            adopt();
        }
        others = marked - handles.size();
        return sameEpoch && handles.size() == before;
    }

    private void adopt() {
        epoch = storage.entities.epoch();
        storage.forEachChunkOf(marker, chunk -> {
            for (int row = 0; row < chunk.size; row++) {
                long handle = storage.entities.handleAt(chunk.entityIndex(row));
                long remote = markOf(handle);
                if (remote != 0 && handles.get((int) remote) == 0) {
                    handles.put((int) remote, handle);
                }
            }
        });
    }

    private long markOf(long handle) {
        int location = storage.entities.locationOf(handle);
        return location >= 0
                        && storage.locate(marker, (int) handle, location) >= 0
                        && storage.read(marker, location) instanceof Replica replica
                        && replica.replication() == replication
                ? replica.remote()
                : 0;
    }
}
