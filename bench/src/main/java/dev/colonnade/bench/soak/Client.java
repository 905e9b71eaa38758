package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.requireEqual;

import dev.colonnade.bench.soak.Being.Mood;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Replication;
import dev.colonnade.core.World;

/** A second world that is sent the colony's angry entities, and loses every third packet. */
final class Client implements AutoCloseable {
    private static final Replication SHARED = Replication.of(
            Being.class, Trait.Label.class, Trait.Mark.class, Relation.PARENT, Colony.RIVAL, Colony.GRUDGE);
    private static final Query ANGRY = Colony.EVERYONE.is(Mood.ANGRY);

    private final World server;
    private final World world = World.builder().build();
    private final Replication.Sender sender;
    private final Replication.Receiver receiver = SHARED.receiver(world);
    private int packets;

    Client(World server) {
        this.server = server;
        this.sender = SHARED.sender(server);
    }

    void follow() {
        byte[] packet = sender.packet(ANGRY);
        if (++packets % 3 != 0) {
            deliver(packet);
        }
    }

    void audit() {
        deliver(sender.packet(ANGRY));
        requireEqual(SHARED.hash(world, Colony.EVERYONE), SHARED.hash(server, ANGRY), "hash", "the client");
        world.shrink();
    }

    @Override
    public void close() {
        world.close();
    }

    private void deliver(byte[] packet) {
        requireEqual(receiver.apply(packet), true, "use", "a packet");
        sender.acknowledge(receiver.acknowledgement());
    }
}
