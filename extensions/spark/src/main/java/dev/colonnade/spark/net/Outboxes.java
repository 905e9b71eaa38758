package dev.colonnade.spark.net;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** A shard's port. It keeps the messages for each other shard, and writes them once that shard has connected. */
final class Outboxes implements AutoCloseable {
    /** Bounds how long a stranger can hold a socket, for each of its reads. */
    private static final Duration HANDSHAKE = Duration.ofSeconds(30);

    private static final int BACKLOG = 1024;

    private record Outbox(BlockingQueue<byte[]> messages, AtomicInteger unwritten) {}

    private final int shard;
    private final Secret secret;
    private final ServerSocket port;
    private final Map<Integer, Outbox> outboxes = new ConcurrentHashMap<>();
    private final Map<Integer, IOException> failures = new ConcurrentHashMap<>();
    /** Interrupting a virtual thread closes the socket on which it waits. */
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    Outboxes(int shard, InetAddress host, Secret secret) throws IOException {
        this.shard = shard;
        this.secret = secret;
        port = new ServerSocket(0, BACKLOG, host);
        threads.execute(this::accept);
    }

    InetSocketAddress address() {
        return (InetSocketAddress) port.getLocalSocketAddress();
    }

    void add(int to, byte[] message) throws IOException {
        checkConnections();
        Outbox outbox = outbox(to);
        outbox.unwritten.incrementAndGet();
        outbox.messages.add(message);
    }

    /** Returns a shard that has yet to take a message. */
    OptionalInt behind() throws IOException {
        checkConnections();
        return outboxes.entrySet().stream()
                .filter(entry -> entry.getValue().unwritten.get() > 0)
                .mapToInt(Map.Entry::getKey)
                .min();
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        port.close();
    }

    private void checkConnections() throws IOException {
        if (!failures.isEmpty()) {
            var failure = failures.entrySet().iterator().next();
            throw new SocketExchange.Lost(shard, failure.getKey(), failure.getValue());
        }
    }

    private Outbox outbox(int to) {
        return outboxes.computeIfAbsent(to, _ -> new Outbox(new LinkedBlockingQueue<>(), new AtomicInteger()));
    }

    private void accept() {
        try (port) {
            while (true) {
                Socket socket = port.accept();
                try {
                    threads.execute(() -> serve(socket));
                } catch (RejectedExecutionException _) {
                    socket.close();
                }
            }
        } catch (IOException _) {
            // The port is closed now, so a shard that still needs it fails at once.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout((int) HANDSHAKE.toMillis());
            var in = new DataInputStream(socket.getInputStream());
            var out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            byte[] challenge = Secret.randomBytes();
            out.write(challenge);
            out.flush();
            int to = in.readInt();
            byte[] theirChallenge = in.readNBytes(Secret.LENGTH);
            if (MessageDigest.isEqual(in.readNBytes(Secret.LENGTH), secret.proof(challenge, shard, to, false))) {
                out.write(secret.proof(theirChallenge, shard, to, true));
                out.flush();
                write(to, out);
            }
        } catch (IOException | InterruptedException _) {
            // A stranger must not be able to fail the job. One of its shards notices for itself.
        }
    }

    private void write(int to, DataOutputStream out) throws InterruptedException {
        Outbox outbox = outbox(to);
        try {
            while (true) {
                byte[] message = outbox.messages.take();
                out.writeInt(message.length);
                out.write(message);
                out.flush();
                outbox.unwritten.decrementAndGet();
            }
        } catch (IOException e) {
            failures.put(to, e);
        }
    }
}
