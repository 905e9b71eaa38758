package dev.colonnade.bench.jmh;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Checkpoints beside a plain copy, and files beside a plain channel, on as many bytes. A score is one whole world. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up methods.
public class SnapshotBenchmark {
    @State(Scope.Benchmark)
    public static class Populated {
        @Param({"1000000", "10000000"})
        int entities;

        World world;
        Arena arena;

        @Setup
        @SuppressWarnings("MustBeClosedChecker") // JMH calls the tear-down method.
        public void populate() {
            world = Bodies.world(entities);
            arena = Arena.ofShared();
        }

        @TearDown
        public void close() {
            world.close();
            arena.close();
        }
    }

    @State(Scope.Benchmark)
    public static class InMemory {
        Checkpoint checkpoint;
        MemorySegment source;
        MemorySegment sink;

        @Setup
        public void setUp(Populated state) {
            checkpoint = Checkpoint.of(state.world);
            // The fields, the row's index of its entity, and the entity's entry.
            long bytes = (long) state.entities * (Bodies.FIELD_BYTES + Integer.BYTES + Long.BYTES);
            source = state.arena.allocate(bytes).fill((byte) 1);
            sink = state.arena.allocate(bytes);
        }
    }

    @State(Scope.Benchmark)
    public static class OnDisk {
        Path file;
        ByteBuffer bytes;

        @Setup
        public void setUp(Populated state) throws IOException {
            file = Files.createTempFile("colonnade", ".snapshot");
            Snapshot.save(state.world, file);
            bytes = state.arena.allocate(Files.size(file)).fill((byte) 1).asByteBuffer();
        }

        @TearDown
        public void delete() throws IOException {
            Files.delete(file);
        }
    }

    @Benchmark
    public void plainCopy(InMemory state) {
        state.sink.copyFrom(state.source);
    }

    @Benchmark
    public void checkpoint(InMemory state) {
        state.checkpoint.capture();
    }

    @Benchmark
    public void rewind(InMemory state) {
        state.checkpoint.rewind();
    }

    @Benchmark
    public long hash(Populated state) {
        return Snapshot.hash(state.world);
    }

    /** Like a save, it replaces the file and waits for the disk. */
    @Benchmark
    public void plainWrite(OnDisk disk) throws IOException {
        Files.delete(disk.file);
        try (FileChannel channel = FileChannel.open(disk.file, CREATE_NEW, WRITE)) {
            for (disk.bytes.clear(); disk.bytes.hasRemaining(); ) {
                channel.write(disk.bytes);
            }
            channel.force(false);
        }
    }

    @Benchmark
    public void save(Populated state, OnDisk disk) {
        Snapshot.save(state.world, disk.file);
    }

    /** Like a load, it reads a cached file into memory that is already in use. */
    @Benchmark
    public void plainRead(OnDisk disk) throws IOException {
        try (FileChannel channel = FileChannel.open(disk.file)) {
            for (disk.bytes.clear(); disk.bytes.hasRemaining(); ) {
                channel.read(disk.bytes);
            }
        }
    }

    @Benchmark
    public void load(Populated state, OnDisk disk) {
        Snapshot.at(disk.file).restore(state.world);
    }
}
