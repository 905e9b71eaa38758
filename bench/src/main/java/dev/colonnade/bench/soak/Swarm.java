package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.requireEqual;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Shard;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.Schedule;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** A world with an identity, run whole and as two shards, which must keep the same hash. Its bees are reborn. */
final class Swarm implements AutoCloseable {
    record Id(long value) {}

    record Bee(double x, double y) {}

    record Reborn(long id) {}

    record Births(long count) {}

    /** One of two shards' ends of their connection. */
    private record Wire(int shard, BlockingQueue<byte[]> in, BlockingQueue<byte[]> out) implements Shard.Peers {
        @Override
        public int shards() {
            return 2;
        }

        @Override
        public void send(int to, byte[] message) {
            out.add(message);
        }

        @Override
        public byte[] receive(int from) throws IOException {
            try {
                byte[] message = in.poll(5, TimeUnit.MINUTES);
                if (message == null) {
                    throw new IOException("shard " + from + " has stalled");
                }
                return message;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IOException(e);
            }
        }
    }

    private static final double SIDE = 64;
    private static final double REACH = 2;
    private static final int STEPS = 3;
    private static final Reduction.OfLong<Births> BIRTHS = Reduction.OfLong.sum(Births.class, Births::new);

    /** One of the two shards. */
    private static final class Half {
        final World world;
        final Shard shard;
        final Schedule schedule;
        long hash;

        Half(Wire wire, int bees, long seed) {
            world = World.builder().seed(seed).build();
            shard = Shard.of(world, wire, REACH, new long[0]);
            schedule = install(world, bees);
        }

        void run() {
            for (int step = 0; step < STEPS; step++) {
                shard.step(() -> schedule.step(1));
            }
            shard.save(OutputStream.nullOutputStream());
            hash = shard.hash();
        }
    }

    final World whole;

    private final Schedule schedule;
    private final List<Half> halves;

    Swarm(int bees, long seed) {
        whole = World.builder().seed(seed).build();
        schedule = install(whole, bees);
        var up = new LinkedBlockingQueue<byte[]>();
        var down = new LinkedBlockingQueue<byte[]>();
        halves = List.of(new Half(new Wire(0, down, up), bees, seed), new Half(new Wire(1, up, down), bees, seed));
        together(half -> half.shard.start());
    }

    void run() {
        schedule.step(STEPS);
        long hash = Snapshot.hashByIdentity(whole);
        together(Half::run);
        halves.forEach(half -> requireEqual(half.hash, hash, "hash", "the shards"));
    }

    @Override
    public void close() {
        halves.forEach(half -> half.world.close());
        whole.close();
    }

    /** The shards wait for each other, so each needs a thread. */
    private void together(Consumer<Half> work) {
        var other = CompletableFuture.runAsync(
                () -> work.accept(halves.getLast()), Thread.ofPlatform().daemon()::start);
        work.accept(halves.getFirst());
        other.join();
    }

    private static Schedule install(World world, int bees) {
        world.define(Component.of(Id.class).asIdentity());
        Component<Bee> bee = Component.of(Bee.class);
        Grid grid = Grid.builder(world)
                .wrappedAxis(bee.doubleField("x"), 0, SIDE)
                .wrappedAxis(bee.doubleField("y"), 0, SIDE)
                .cellSize(REACH)
                .build();
        Schedule schedule = Schedule.builder(world).threads(1).build();
        schedule.keepCurrent(grid);
        schedule.system("scatter").readsResource(Grid.class).update(Bee.class, (at, tick) -> {
            double pull = 0;
            for (Neighbours near = grid.cursor().within(at.x(), at.y(), REACH); near.next(); ) {
                pull += near.dy();
            }
            return new Bee(
                    (at.x() + tick.randomDouble()) % SIDE,
                    (at.y() + SIDE + tick.randomDouble(-1, 1) - Math.signum(pull) / 2) % SIDE);
        });
        schedule.system("renew")
                .concurrent()
                .emits(Reborn.class)
                .reduces(BIRTHS)
                .forEach(Id.class, Bee.class, Swarm::renew);
        schedule.system("count")
                .readsEvents(Reborn.class)
                .run(frame -> requireEqual(
                        (long) frame.events(Reborn.class).size(),
                        frame.resource(Births.class).count(),
                        "number",
                        "the births"));
        RandomGenerator random = world.newRandom("bees");
        for (int id = 0; id < bees; id++) {
            world.spawn(new Id(id), new Bee(random.nextDouble(SIDE), random.nextDouble(SIDE)));
        }
        schedule.initialize();
        return schedule;
    }

    private static void renew(Entity self, Id id, Bee bee, Frame frame) {
        if (frame.chance(0.05)) {
            frame.commands().despawn(self);
            frame.commands().spawnLater(bee);
            frame.emit(new Reborn(id.value()));
            frame.count(BIRTHS);
        }
    }
}
