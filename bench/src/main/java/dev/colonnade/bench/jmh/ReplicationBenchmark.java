package dev.colonnade.bench.jmh;

import dev.colonnade.bench.jmh.Bodies.Body;
import dev.colonnade.bench.jmh.Bodies.Position;
import dev.colonnade.bench.jmh.Bodies.Velocity;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Replication;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One packet for a million bodies, of which a random 1% have moved, beside a full snapshot on the heap. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up methods.
public class ReplicationBenchmark {
    private static final int ENTITIES = 1_000_000;
    private static final Replication SHARED = Replication.of(Body.class);
    private static final Query ALL = Query.all();

    @State(Scope.Benchmark)
    public static class Server {
        World world;

        @Setup
        public void populate() {
            world = Bodies.world(ENTITIES);
        }

        @TearDown
        public void close() {
            world.close();
        }
    }

    /** Before each packet, the client applies the last one and the server changes. */
    @State(Scope.Benchmark)
    public static class Connection {
        /** How many entities are also despawned, and how many spawned, for each packet. */
        @Param({"0", "100"})
        int replaced;

        final SplittableRandom random = new SplittableRandom(1);
        World server;
        World client;
        List<Entity> entities;
        Replication.Sender sender;
        Replication.Receiver receiver;
        byte[] packet;

        @Setup
        @SuppressWarnings("MustBeClosedChecker") // JMH calls the tear-down method.
        public void connect(Server state) {
            server = state.world;
            client = World.create();
            entities = server.select(ALL).entities();
            sender = SHARED.sender(server);
            receiver = SHARED.receiver(client);
            packet = sender.packet(ALL);
            deliverAndChange();
            packet = sender.packet(ALL);
        }

        @Setup(Level.Invocation)
        public void deliverAndChange() {
            receiver.apply(packet);
            sender.acknowledge(receiver.acknowledgement());
            for (int i = 0; i < ENTITIES / 100; i++) {
                server.set(entities.get(random.nextInt(ENTITIES)), new Position(random.nextFloat(), i, i));
            }
            for (int i = 0; i < replaced; i++) {
                int at = random.nextInt(ENTITIES);
                server.despawn(entities.get(at));
                entities.set(at, server.spawn(new Position(i, i, i), new Velocity(1, 2, 3)));
            }
        }

        @TearDown
        public void close() {
            client.close();
        }
    }

    @Benchmark
    public Snapshot snapshot(Server server) {
        return Snapshot.of(server.world);
    }

    @Benchmark
    public byte[] packet(Connection connection) {
        connection.packet = connection.sender.packet(ALL);
        return connection.packet;
    }
}
