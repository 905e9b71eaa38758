package dev.colonnade.core;

import dev.colonnade.core.replication.PacketReceiver;
import dev.colonnade.core.replication.PacketSender;
import dev.colonnade.core.replication.ReplicationSpec;
import java.util.Optional;

/**
 * The components, relations and links that one world shares with others. It is an immutable value, and both sides
 * describe it alike. A {@link Sender} makes packets and a {@link Receiver} applies them; carrying them is up to you.
 */
public sealed interface Replication permits ReplicationSpec {
    /**
     * Lists what is shared, in any order: classes of components or bundles, {@link Relation}s and {@link Link}s. {@link
     * Disabled} always is.
     */
    static Replication of(Object... shared) {
        return ReplicationSpec.of(shared);
    }

    /** Returns this replication under a name, which lets one world receive the same types from several senders. */
    Replication named(String name);

    /**
     * Creates the sender for one client. From now on the world keeps change ticks for what is shared.
     *
     * @throws ColonnadeException {@link CoreError#NO_CODEC} if a component has a reference that needs a codec
     */
    Sender sender(World world);

    /** Creates a receiver. It takes over the entities of this replication's earlier receiver, which expires. */
    Receiver receiver(World world);

    /** As {@link Snapshot#hashByValue}, for just what is shared. A client that is up to date has its server's hash. */
    long hash(World world, Query query);

    /** Makes the packets for one client. It is used on the world's thread, where structural changes are allowed. */
    sealed interface Sender permits PacketSender {
        /**
         * Returns the bytes that bring the client from the last state that it acknowledged, or any later one, to the
         * entities that match a query now. The query may differ from call to call.
         */
        byte[] packet(Query query);

        /** Takes note of a receiver's {@link Receiver#acknowledgement}. One that is late or repeated is ignored. */
        void acknowledge(long acknowledgement);
    }

    /** Applies packets to a world. It is used on the world's thread, where structural changes are allowed. */
    sealed interface Receiver permits PacketReceiver {
        /**
         * Checks a packet whole, with the constructors, decoders and validators of its values, and then applies it.
         *
         * @return false if the packet is of no use: a later one was applied, or it builds on a state that is not here
         * @throws ColonnadeException {@link CoreError#DAMAGED_PACKET}, {@link CoreError#PACKET_MISMATCH} or {@link
         *     CoreError#INVALID_VALUE}, and then nothing has changed
         */
        boolean apply(byte[] packet);

        /** Returns the number to send back after each {@link #apply}, whatever that returned. */
        long acknowledgement();

        /** Returns this world's entity for a handle of the sender's world. */
        Optional<Entity> local(Entity remote);

        /** Returns the sender's handle for an entity of this world. */
        Optional<Entity> remote(Entity local);
    }
}
