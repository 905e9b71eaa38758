package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SnapshotFileTest {
    private final World world = SampleWorld.filled(World.builder());

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void eachKindOfWrongFileHasItsOwnMessage(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("world");
        Runnable restore = () -> Snapshot.at(file).restore(world);
        byte[] sound = Snapshots.bytes(world);
        assertRefused(CoreError.IO_FAILED, restore, "NoSuchFile", file.toString());
        Files.write(file, new byte[0]);
        assertRefused(CoreError.NOT_A_SNAPSHOT, restore, file + " is empty");
        Files.writeString(file, "{}");
        assertRefused(CoreError.NOT_A_SNAPSHOT, restore, "is not a Colonnade snapshot");
        Files.write(file, Arrays.copyOf(sound, sound.length - 1));
        assertRefused(CoreError.DAMAGED_SNAPSHOT, restore, "cut short");
        sound[40] ^= 1;
        Files.write(file, sound);
        assertRefused(CoreError.DAMAGED_SNAPSHOT, restore, "checksum");
        sound[8] = 3;
        Files.write(file, sound);
        assertRefused(CoreError.NEWER_SNAPSHOT, restore, "version 3");
        assertRefused(CoreError.IO_FAILED, () -> Snapshot.save(world, folder), "not a regular file");
    }

    @Test
    void contentsNeedNoClasses() {
        Snapshot.Contents contents = Snapshots.detached(world).contents();
        assertThat(contents.entities()).isEqualTo(5);
        assertThat(contents.components())
                .extracting(type -> type.name() + type.count())
                .containsExactly("Charge2", "Color4", "Disabled1", "Everything1", "Health1", "Point5", "Tag0");
        assertThat(contents.components().get(1).fields()).isEqualTo(Map.of("value", "enum[RED, GREEN, BLUE]"));
        assertThat(contents.relations()).isEqualTo(Map.of(SampleWorld.LIKES, 2, Relation.PARENT, 4));
    }

    @Test
    void streamCanHoldSeveralSnapshots() {
        var out = new ByteArrayOutputStream();
        Snapshot.of(world).write(out);
        Snapshot.of(world, List.of()).write(out);
        var in = new ByteArrayInputStream(out.toByteArray());
        assertThat(Snapshot.read(in).contents().isWholeWorld()).isTrue();
        assertThat(Snapshot.read(in).importInto(world)).isEmpty();
    }

    @Test
    @SuppressWarnings("UnnecessaryStringBuilder") // It stands for a value without a codec.
    void refusedSaveLeavesThePreviousFileAndNoOther(@TempDir Path folder) {
        Path file = folder.resolve("world");
        Snapshot.save(world, file);
        byte[] saved = Snapshots.bytes(world);
        world.resources().set(new StringBuilder("text"));
        assertRefused(CoreError.NO_CODEC, () -> Snapshot.save(world, file));
        assertThat(file).hasBinaryContent(saved);
        assertThat(folder.toFile().list()).containsExactly("world");
    }

    @Test
    void processKilledWhileSavingLeavesThePreviousFileWholeAndADraftForTheNextSaveToClear(@TempDir Path folder)
            throws Exception {
        Path file = folder.resolve("world");
        Snapshot.save(world, file);
        Process saver = start(StallingSaver.class, file);
        try (var output = saver.inputReader(UTF_8)) {
            assertThat(output.readLine()).isEqualTo("stalled");
            // A draft that is still being written must outlast this.
            Snapshot.save(world, file);
        } finally {
            saver.destroyForcibly().waitFor();
        }
        assertThat(folder).isDirectoryContaining(draft -> draft.toFile().length() > 500_000);
        assertThat(file).hasBinaryContent(Snapshots.bytes(world));

        Snapshot.save(world, folder.resolve("next"));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("world", "next");
    }

    @Test
    @Timeout(120)
    void damagedInputIsRefusedInASmallHeapAndChangesNothing(@TempDir Path folder) throws Exception {
        Process fuzz = start(SnapshotFuzz.class, folder.resolve("world"));
        try (var output = fuzz.inputReader(UTF_8)) {
            assertThat(output.readAllAsString())
                    .contains("ACCEPTED", "DAMAGED_SNAPSHOT", "SNAPSHOT_MISMATCH", "INVALID_VALUE")
                    .doesNotContain("Exception");
            assertThat(fuzz.waitFor()).isZero();
        } finally {
            fuzz.destroyForcibly();
        }
    }

    private static Process start(Class<?> program, Path file) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-Xmx64m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        program.getName(),
                        file.toString())
                .redirectErrorStream(true)
                .start();
    }

    /** Writes most of a snapshot, and then waits in a codec to be killed. */
    static final class StallingSaver implements Codec<Duration> {
        void main(String[] arguments) {
            try (var world = World.create()) {
                world.define(Resource.of(Duration.class).withCodec(Duration.class, this));
                world.resources().set(Duration.ZERO);
                world.spawnMany(100_000, SampleWorld.Point.class, i -> new SampleWorld.Point(i, i));
                Snapshot.save(world, Path.of(arguments[0]));
            }
        }

        @Override
        public void write(Duration value, DataOutput out) throws IOException {
            IO.println("stalled");
            out.write(System.in.read());
        }

        @Override
        public Duration read(DataInput in) {
            return Duration.ZERO;
        }
    }
}
