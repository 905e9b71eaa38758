package dev.colonnade.core.replication;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Replication;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Decides which packets are of use, and what to tell the sender. */
public final class PacketReceiver implements Replication.Receiver {
    /** A world's latest receiver for each replication. */
    private record Latest(Map<Integer, PacketReceiver> byFingerprint) {}

    private final Protocol protocol;
    private final Replicas replicas;
    private boolean replaced;
    private boolean applying;
    private int session;

    /** The packet whose state the world has, or 0 if it needs a full one. */
    private int applied;

    /** The latest packet that has touched the world. It is later than the applied one if memory ran out. */
    private int begun;

    private long acknowledgement;

    PacketReceiver(Protocol protocol) {
        this.protocol = protocol;
        this.replicas = new Replicas(protocol);
        Latest latest =
                (Latest) protocol.engine.attachments.computeIfAbsent(Latest.class, _ -> new Latest(new HashMap<>()));
        PacketReceiver earlier = latest.byFingerprint().put(protocol.fingerprint, this);
        if (earlier != null) {
            earlier.replaced = true;
        }
    }

    @Override
    public boolean apply(byte[] packet) {
        Objects.requireNonNull(packet, "packet");
        protocol.check("apply a packet");
        if (applying) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "A packet was applied while another was.", "Apply them one after the other.");
        }
        catchUp(true);
        PacketInput in = new PacketInput(packet, protocol.fingerprint);
        boolean continues = in.session == session;
        if (continues && (in.sequence <= applied || in.sequence < begun)) {
            return false;
        }
        Update update = in.base <= (continues ? applied : 0) ? Update.read(protocol, replicas, in) : null;
        if (update == null) {
            acknowledgement = Protocol.acknowledgement(in.session, in.sequence) | Protocol.WANTS_FULL;
            return false;
        }
        UpdateWriter writer = new UpdateWriter(protocol, replicas, update);
        session = in.session;
        begun = in.sequence;
        applied = in.base == 0 ? 0 : applied;
        applying = true;
        try {
            writer.write();
        } finally {
            applying = false;
        }
        applied = in.sequence;
        acknowledgement = Protocol.acknowledgement(session, applied);
        writer.throwHookFailures();
        return true;
    }

    @Override
    public long acknowledgement() {
        protocol.storage.guard.checkReachable();
        return acknowledgement;
    }

    @Override
    public Optional<Entity> local(Entity remote) {
        long wanted = remote.toLong();
        catchUp(false);
        long handle = replicas.handleOf((int) wanted);
        return wanted != 0 && replicas.remoteOf(handle) == wanted
                ? Optional.of(Entity.fromLong(handle))
                : Optional.empty();
    }

    @Override
    public Optional<Entity> remote(Entity local) {
        long handle = local.toLong();
        catchUp(false);
        long remote = replicas.remoteOf(handle);
        return remote == 0 ? Optional.empty() : Optional.of(Entity.fromLong(remote));
    }

    /** Follows a rewind or a restore of this world, and if thorough also looks for entities that the client despawned. */
    private void catchUp(boolean thorough) {
        protocol.storage.guard.checkReachable();
        if (replaced) {
            throw CoreError.EXPIRED.because(
                    "The world has a newer receiver for the same replication.",
                    "Use that one, or give each sender's replication a name with named(...).");
        }
        if (!applying && (thorough || replicas.wereRewound()) && !replicas.areIntact()) {
            applied = 0;
        }
    }
}
