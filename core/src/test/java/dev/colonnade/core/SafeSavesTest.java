package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a save does to links, permissions and drafts. */
@DisabledOnOs(OS.WINDOWS)
class SafeSavesTest {
    @AutoClose
    private final World world = World.create();

    @TempDir
    private Path folder;

    private Path file;
    private Runnable whileSaving = () -> {};

    @BeforeEach
    void interruptSaves() {
        file = folder.resolve("game.sav");
        world.define(Resource.of(Duration.class).withCodec(Duration.class, new Codec<Duration>() {
            @Override
            public void write(Duration value, DataOutput out) {
                whileSaving.run();
            }

            @Override
            public Duration read(DataInput in) {
                return Duration.ZERO;
            }
        }));
        world.resources().set(Duration.ZERO);
    }

    @Test
    void saveFollowsAChainOfLinksWhetherOrNotItsEndExists() throws IOException {
        Path cloud = Files.createDirectory(folder.resolve("cloud"));
        Files.createSymbolicLink(file, Path.of("cloud/latest"));
        Files.createSymbolicLink(cloud.resolve("latest"), Path.of("slot-1"));
        for (int entities = 1; entities <= 2; entities++) {
            world.spawn();
            Snapshot.save(world, file);
            assertThat(List.of(file, cloud.resolve("latest"))).allMatch(Files::isSymbolicLink);
            assertThat(Snapshot.at(cloud.resolve("slot-1")).contents().entities())
                    .isEqualTo(entities);
        }
    }

    @Test
    void saveFollowsFortyLinks() throws IOException {
        Path last = file;
        for (int links = 1; links <= 40; links++) {
            last = Files.createSymbolicLink(file.resolveSibling("link-" + links), last.getFileName());
        }
        Path beyond = Files.createSymbolicLink(file.resolveSibling("link-41"), last.getFileName());

        assertRefused(CoreError.IO_FAILED, () -> Snapshot.save(world, beyond), "symbolic links");
        Snapshot.save(world, last);
        assertThat(file).isRegularFile();
    }

    @Test
    void loopOfLinksIsRefused() throws IOException {
        Files.createSymbolicLink(file, file.getFileName());
        assertRefused(CoreError.IO_FAILED, () -> Snapshot.save(world, file), "symbolic links");
        assertThat(file).isSymbolicLink();
    }

    @Test
    void readOnlyFileIsRefused() throws IOException {
        Files.writeString(file, "precious");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
        assertRefused(CoreError.IO_FAILED, () -> Snapshot.save(world, file), "read-only");
        assertThat(file).hasContent("precious");
        assertThat(drafts()).isEmpty();
    }

    @Test
    void draftAndNewFileHaveTheOldFilesMode() throws IOException {
        Files.createFile(file);
        for (String mode : List.of("rw-------", "rw-rw-rw-", "rwxr-----")) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
            List<String> seen = new ArrayList<>();
            whileSaving = () -> drafts().forEach(draft -> seen.add(modeOf(draft)));
            Snapshot.save(world, file);
            assertThat(seen).containsExactly(mode);
            assertThat(modeOf(file)).isEqualTo(mode);
        }
    }

    @Test
    void privilegedSaveKeepsTheOwnerAndTheGroup() throws IOException {
        assumeTrue(Files.getAttribute(Files.createFile(file), "unix:uid").equals(0));
        Files.setAttribute(file, "unix:uid", 12_345);
        Files.setAttribute(file, "unix:gid", 23_456);
        Snapshot.save(world, file);
        assertThat(Files.readAttributes(file, "unix:uid,gid")).isEqualTo(Map.of("uid", 12_345, "gid", 23_456));
    }

    @Test
    void saveLeavesAnotherInThisProcessAndOtherFilesAlone() throws IOException {
        Path notes = Files.createFile(folder.resolve("snapshot-notes.tmp"));
        try (var other = World.create()) {
            whileSaving = () -> Snapshot.save(other, folder.resolve("other.sav"));
            Snapshot.save(world, file);
        }
        assertThat(file).isNotEmptyFile();
        assertThat(drafts()).containsExactly(notes);
    }

    private List<Path> drafts() {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(path -> path.toString().endsWith(".tmp")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String modeOf(Path path) {
        try {
            return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
