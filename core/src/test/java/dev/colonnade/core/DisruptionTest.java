package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.SampleWorld.Health;
import dev.colonnade.core.SampleWorld.Point;
import dev.colonnade.core.SampleWorld.Tag;
import java.io.DataInput;
import java.io.DataOutput;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A world that one of its own callbacks closes, and a thread that has been interrupted. */
class DisruptionTest {
    record Fragile(int value) {}

    private static final FloatField X = Component.of(Point.class).floatField("x");

    private final World world = SampleWorld.filled(World.builder());

    @AfterEach
    void close() {
        world.close();
    }

    static Stream<Consumer<World>> closings() {
        Query points = Query.all().write(Point.class);
        return Stream.of(
                world -> world.select(points).forEach(Point.class, (_, _) -> world.close()),
                world -> world.select(points).shuffled(1).forEach(_ -> world.close()),
                world -> world.select(points).sortedBy(X).columns(rows -> closeAndRead(world, rows)),
                world -> world.select(points).columns(rows -> closeAndRead(world, rows)),
                world -> world.spawnMany(1, Tag.class, _ -> closing(world, new Tag())),
                world -> world.spawnMany(9000, Point.class, _ -> closing(world, new Point(0, 0))),
                world -> hooked(world).spawn(new Point(0, 0)),
                world -> hooked(world).select(points).remove(Point.class),
                world -> hooked(world).clear(),
                world -> {
                    world.hooks().onAdd(Tag.class, (_, _) -> world.spawn(new Point(0, 0)));
                    hooked(world).spawn(new Tag());
                },
                world -> {
                    CommandBuffer commands = hooked(world).newCommandBuffer();
                    commands.spawn(new Point(0, 0));
                    commands.apply();
                },
                world -> Snapshot.of(encodeWith(world, world::close)),
                world -> fragile(world).restore(world),
                world -> fragile(world).importInto(world));
    }

    @ParameterizedTest
    @MethodSource("closings")
    void operationWhoseCallbackClosesTheWorldSaysThatItIsClosed(Consumer<World> operation) {
        assertRefused(CoreError.CLOSED, () -> operation.accept(world));
    }

    @Test
    void interruptedThreadStillSavesAndLoadsAndStaysInterrupted(@TempDir Path folder) {
        byte[] expected = Snapshots.bytes(world);
        long hash = Snapshot.hash(world);
        Thread.currentThread().interrupt();
        try {
            assertThat(Snapshot.hash(world)).isEqualTo(hash);
            Snapshot.save(world, folder.resolve("world"));
            Snapshots.parse(expected).save(folder.resolve("copy"));
            world.clear();
            Snapshot.at(folder.resolve("world")).restore(world);
            assertThat(Snapshots.bytes(world)).isEqualTo(expected);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(folder.resolve("copy")).hasBinaryContent(expected);
    }

    @Test
    void interruptInMidSaveLeavesThePreviousFileAndTheWorld(@TempDir Path folder) {
        Path file = folder.resolve("world");
        Snapshot.save(world, file);
        byte[] saved = Snapshots.bytes(world);
        encodeWith(world, Thread.currentThread()::interrupt);

        assertRefused(CoreError.IO_FAILED, () -> Snapshot.save(world, file), "Interrupt");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(file).hasBinaryContent(saved);
        assertThat(folder.toFile().list()).containsExactly("world");
        assertThat(world.isAlive(world.spawn(new Health(1)))).isTrue();
    }

    /** Adds an entity whose codec runs an action whenever it is saved. */
    private static World encodeWith(World world, Runnable action) {
        record Encoded(Duration first, int second) {}
        world.define(Component.of(Encoded.class).withCodec(Duration.class, new Codec<>() {
            @Override
            public void write(Duration value, DataOutput out) {
                action.run();
            }

            @Override
            public Duration read(DataInput in) {
                return Duration.ZERO;
            }
        }));
        world.spawn(new Encoded(Duration.ZERO, 1));
        return world;
    }

    private static Snapshot fragile(World world) {
        world.define(Component.of(Fragile.class).decodedBy(stored -> closing(world, new Decoder.Accepted<>(stored))));
        world.spawn(new Fragile(1));
        return Snapshot.of(world);
    }

    private static World hooked(World world) {
        world.hooks().onAdd(Point.class, (_, _) -> world.close());
        world.hooks().onRemove(Point.class, (_, _) -> world.close());
        return world;
    }

    private static void closeAndRead(World world, Rows rows) {
        closing(world, rows.read(X)).get(0);
    }

    private static <T> T closing(World world, T result) {
        world.close();
        return result;
    }
}
