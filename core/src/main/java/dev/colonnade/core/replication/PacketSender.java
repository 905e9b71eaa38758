package dev.colonnade.core.replication;

import dev.colonnade.core.Query;
import dev.colonnade.core.Replication;
import dev.colonnade.core.selection.LiveSelection;
import java.util.concurrent.ThreadLocalRandom;

/** Decides what each packet for one client builds on. */
public final class PacketSender implements Replication.Sender {
    private final Protocol protocol;
    private ChangeFinder changes;

    /** Tells this sender's numbers from those of an earlier one, such as before the server was restarted. */
    private int session = newSession();

    private int sequence;
    private int base;

    /** The first packet since the sender last started over. Acknowledgements of earlier ones mean nothing. */
    private int first = 1;

    private long epoch;
    private int lastSize;

    /** Whether the last packet failed halfway, in a codec or at the limit, so that its changes are lost. */
    private boolean interrupted;

    PacketSender(Protocol protocol) {
        this.protocol = protocol;
        this.changes = new ChangeFinder(protocol);
        this.epoch = protocol.storage.entities.epoch();
    }

    @Override
    public byte[] packet(Query query) {
        protocol.check("make a packet");
        LiveSelection selection = protocol.engine.selections.of(query);
        if (sequence == Integer.MAX_VALUE - 1) {
            session = newSession();
            sequence = 0;
            startOver();
        }
        // A rewind or a restore brings back old ticks, and gives handles other meanings.
        if (interrupted || epoch != protocol.storage.entities.epoch()) {
            changes = new ChangeFinder(protocol);
            epoch = protocol.storage.entities.epoch();
            startOver();
        }
        interrupted = true;
        // Codecs are the user's code.
        protocol.storage.guard.enterIteration();
        try {
            changes.find(selection);
            byte[] packet =
                    new PacketWriter(protocol, changes, lastSize + lastSize / 8).write(session, ++sequence, base);
            lastSize = packet.length;
            interrupted = false;
            return packet;
        } catch (IllegalStateException e) {
            throw protocol.storage.guard.explain(e);
        } finally {
            protocol.storage.guard.leaveIteration();
        }
    }

    @Override
    public void acknowledge(long acknowledgement) {
        protocol.storage.guard.checkReachable();
        int number = (int) acknowledgement & Integer.MAX_VALUE;
        if ((int) (acknowledgement >>> 32) != session || number < first || number > sequence) {
            return;
        }
        if ((acknowledgement & Protocol.WANTS_FULL) != 0) {
            startOver();
        } else {
            base = Math.max(base, number);
        }
    }

    private void startOver() {
        base = 0;
        first = sequence + 1;
    }

    private static int newSession() {
        return ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
    }
}
