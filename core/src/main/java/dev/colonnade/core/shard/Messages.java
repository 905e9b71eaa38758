package dev.colonnade.core.shard;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Shard;
import dev.colonnade.core.storage.ShardRegion;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The two patterns in which shards talk: with their neighbours, and all with all through a binary tree. */
final class Messages {
    /** A message's first byte, which shows if two shards have come to different points of a frame. */
    enum Topic {
        HALO,
        HAND_OVER,
        COMMANDS,
        EVENTS,
        TOTALS
    }

    /** Work on streams. */
    interface Work<T> {
        void on(T stream) throws IOException;
    }

    private final Shard.Peers peers;

    Messages(Shard.Peers peers) {
        this.peers = peers;
    }

    static byte[] write(Work<DataOutputStream> work) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        use(new DataOutputStream(bytes), work);
        return bytes.toByteArray();
    }

    static void read(byte[] message, Work<DataInputStream> work) {
        use(new DataInputStream(new ByteArrayInputStream(message)), work);
    }

    static <T> void use(T stream, Work<T> work) {
        try {
            work.on(stream);
        } catch (IOException e) {
            throw CoreError.IO_FAILED.because(
                    "A shard lost a connection or a stream: " + e,
                    "Start all shards again, from what they last saved.",
                    e);
        }
    }

    /** Sends each neighbour its message, and returns theirs in the same order. */
    List<byte[]> swap(Topic topic, int[] neighbours, List<byte[]> outgoing) {
        for (int i = 0; i < neighbours.length; i++) {
            send(neighbours[i], topic, List.of(outgoing.get(i)));
        }
        return IntStream.of(neighbours)
                .mapToObj(other -> receive(other, topic).getFirst())
                .toList();
    }

    /** Returns every shard's message, in order of shard. */
    List<byte[]> gather(Topic topic, byte[] own) {
        int shard = peers.shard();
        int parent = shard & (shard - 1);
        List<Integer> children = new ArrayList<>();
        for (int bit = 1; (shard & bit) == 0 && shard + bit < peers.shards(); bit <<= 1) {
            children.add(shard + bit);
        }
        List<byte[]> all = new ArrayList<>(List.of(own));
        for (int child : children) {
            all.addAll(receive(child, topic));
        }
        if (shard > 0) {
            send(parent, topic, all);
            all = receive(parent, topic);
        }
        for (int child : children.reversed()) {
            send(child, topic, all);
        }
        return all;
    }

    @SuppressWarnings("EnumOrdinal") // All shards run the same code.
    private void send(int to, Topic topic, List<byte[]> parts) {
        int size = parts.stream().mapToInt(part -> Integer.BYTES + part.length).reduce(1, Math::addExact);
        ByteBuffer message = ByteBuffer.allocate(size).put((byte) topic.ordinal());
        parts.forEach(part -> message.putInt(part.length).put(part));
        use(peers, _ -> peers.send(to, message.array()));
    }

    @SuppressWarnings("EnumOrdinal")
    private List<byte[]> receive(int from, Topic topic) {
        List<byte[]> parts = new ArrayList<>();
        use(peers, _ -> {
            ByteBuffer message = ByteBuffer.wrap(peers.receive(from));
            if (message.get() != topic.ordinal()) {
                throw ShardRegion.refusal(
                        "run other systems on shard " + from + " than on shard " + peers.shard(),
                        "Let conditions depend only on resources and states that all shards share.");
            }
            while (message.hasRemaining()) {
                parts.add(new byte[message.getInt()]);
                message.get(parts.getLast());
            }
        });
        return parts;
    }
}
