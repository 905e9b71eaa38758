package dev.colonnade.spark.net;

import dev.colonnade.core.Shard;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * An exchange over TCP. A connection carries messages one way, and the receiver opens it when it first needs one. So only
 * the pairs that talk are connected, sending never waits, and waiting for a shard that is gone fails at once.
 */
public final class SocketExchange implements Shard.Peers, AutoCloseable {
    /** Says that a shard is still there, but has not answered in time. */
    public static final class Stalled extends IOException {
        private static final long serialVersionUID = 1;

        Stalled(int shard, int peer, Duration timeout) {
            super("Shard " + shard + " has waited " + timeout.toMillis() / 1000.0 + " s for shard " + peer + ".");
        }
    }

    /** Says that the connection to a shard has ended. */
    public static final class Lost extends IOException {
        private static final long serialVersionUID = 1;

        Lost(int shard, int peer, IOException cause) {
            super("Shard " + shard + " has lost shard " + peer + ": " + cause, cause);
        }
    }

    /** How soon a waiting shard notices that its task was cancelled. */
    private static final int POLL_MILLIS = 200;

    private static final int CONNECT_MILLIS = 30_000;

    private final int shard;
    private final Secret secret;
    private final Duration timeout;
    private final BooleanSupplier isCancelled;
    private final Outboxes outboxes;
    private final Map<Integer, DataInputStream> inputs = new HashMap<>();
    private final List<Socket> sockets = new ArrayList<>();
    private List<InetSocketAddress> addresses = List.of();

    /** Listens on a free port of one of this machine's addresses. */
    public SocketExchange(int shard, InetAddress host, Secret secret, Duration timeout, BooleanSupplier isCancelled)
            throws IOException {
        this.shard = shard;
        this.secret = secret;
        this.timeout = timeout;
        this.isCancelled = isCancelled;
        outboxes = new Outboxes(shard, host, secret);
    }

    public InetSocketAddress address() {
        return outboxes.address();
    }

    /** Takes every shard's address, in order, before any message. */
    public void join(List<InetSocketAddress> addresses) {
        this.addresses = List.copyOf(addresses);
    }

    @Override
    public int shard() {
        return shard;
    }

    @Override
    public int shards() {
        return addresses.size();
    }

    @Override
    public void send(int to, byte[] message) throws IOException {
        outboxes.add(to, message);
    }

    @Override
    public byte[] receive(int from) throws IOException {
        try {
            DataInputStream in = inputs.get(from);
            if (in == null) {
                in = connect(from);
                inputs.put(from, in);
            }
            byte[] message = new byte[in.readInt()];
            in.readFully(message);
            return message;
        } catch (Stalled stalled) {
            throw stalled;
        } catch (IOException e) {
            throw new Lost(shard, from, e);
        }
    }

    /** Waits until every message has been written. Closing drops those that have not. */
    public void flush() throws IOException {
        long start = System.nanoTime();
        for (var peer = outboxes.behind(); peer.isPresent(); peer = outboxes.behind()) {
            checkPatience(start, peer.getAsInt());
            LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
        }
    }

    @Override
    public void close() throws IOException {
        outboxes.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private DataInputStream connect(int from) throws IOException {
        var socket = new Socket();
        sockets.add(socket);
        socket.connect(addresses.get(from), CONNECT_MILLIS);
        socket.setSoTimeout(POLL_MILLIS);
        var in = new DataInputStream(new BufferedInputStream(patient(socket.getInputStream(), from)));
        byte[] theirChallenge = new byte[Secret.LENGTH];
        in.readFully(theirChallenge);
        byte[] challenge = Secret.randomBytes();
        socket.getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES + 2 * Secret.LENGTH)
                        .putInt(shard)
                        .put(challenge)
                        .put(secret.proof(theirChallenge, from, shard, false))
                        .array());
        if (!MessageDigest.isEqual(in.readNBytes(Secret.LENGTH), secret.proof(challenge, from, shard, true))) {
            throw new IOException("the connection to " + addresses.get(from)
                    + " was refused, or its two ends do not share the job's secret");
        }
        return in;
    }

    /** Returns a stream that waits up to the time-out for any bytes, and gives up sooner if the task is cancelled. */
    private InputStream patient(InputStream socket, int peer) {
        return new FilterInputStream(socket) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                long start = System.nanoTime();
                while (true) {
                    checkPatience(start, peer);
                    try {
                        return in.read(bytes, offset, length);
                    } catch (SocketTimeoutException _) {
                        // The socket is still sound.
                    }
                }
            }
        };
    }

    private void checkPatience(long start, int peer) throws IOException {
        if (isCancelled.getAsBoolean()) {
            throw new InterruptedIOException("the task was cancelled");
        }
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
            throw new Stalled(shard, peer, timeout);
        }
    }
}
