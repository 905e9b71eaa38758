package dev.colonnade.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that are written, from a world, a query and a snapshot. */
class OutputTest {
    record Position(float x) {}

    record Velocity(float x) {}

    record Name(String text) {}

    record Stance(int trust) {}

    record Opaque(Object anything, int number) {}

    private static final Link<Stance> STANCE = Link.of("stance", Stance.class);

    private final World world = World.create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void csvHasReadableNamesAndNoFormulas() throws IOException {
        long first = world.spawn(new Position(-1), new Velocity(2), new Name("=1+1"), Sample.Mood.CALM)
                .toLong();
        long second = world.spawn(new Position(3), new Name("a;@b")).toLong();
        Path file = folder.resolve("a.csv");
        Output.to(file).write(world, Query.all(), Position.class, Velocity.class, Name.class, Sample.Mood.class);
        assertThat(Files.readAllLines(file))
                .containsExactly(
                        "entity,position_x,velocity_x,\"text\",mood,has_velocity,has_mood",
                        first + ",-1.0,2.0,\"'=1+1\",CALM,true,true",
                        second + ",3.0,,\"a;@b\",,false,false");
    }

    @Test
    void aWriteLeavesNothingInTheDriver() {
        Output.to(folder.resolve("a.csv")).write(Position.class, List.of(new Position(1)));
        assertThat(DuckDBDriver.registeredFunctions()).isEmpty();
    }

    @Test
    void recordsStandSideBySide() throws IOException {
        Path file = folder.resolve("a.csv");
        Output.to(file)
                .write(List.of(Position.class, Velocity.class), List.of(List.of(new Position(1), new Velocity(2))));
        assertThat(Files.readAllLines(file)).containsExactly("position_x,velocity_x", "1.0,2.0");
    }

    @Test
    void parquetKeepsEveryBitOfANaN() {
        var positions = IntStream.of(0x7FC0_0001, 0xFFC0_0000, 0x8000_0000, 0)
                .flatMap(bits -> IntStream.generate(() -> bits).limit(500))
                .boxed()
                .toList();
        Path file = folder.resolve("a.parquet");
        Output.to(file)
                .write(
                        Position.class,
                        positions.stream()
                                .map(bits -> new Position(Float.intBitsToFloat(bits)))
                                .toList());
        assertThat(Input.of(file).read(Position.class).stream()
                        .map(position -> Float.floatToRawIntBits(position.x()))
                        .distinct()
                        .toList())
                .isEqualTo(positions.stream().distinct().toList());
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndASuccessfulOneItsMode() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "old");
        boolean isPosix = folder.getFileSystem().supportedFileAttributeViews().contains("posix");
        if (isPosix) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        }
        world.spawnMany(50_000, Name.class, i -> new Name(i < 49_999 ? "a" : "\uD83D"));
        assertThatThrownBy(() -> Output.to(file).write(world, Name.class)).hasMessageContaining("surrogate");
        assertThatThrownBy(() -> Output.to(file).write(world, Opaque.class)).hasMessageContaining("Opaque.anything");
        assertThat(file).hasContent("old");
        assertThat(Output.to(file).write(world)).isEqualTo(50_000);
        assertThat(folder.toFile().list()).containsExactly("a.csv");
        if (isPosix) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void edgesComeBackInAnotherWorldByTheEntityColumn() {
        record Former(long entity) {}
        Entity ada = world.spawn(new Name("Ada"));
        Entity ben = world.spawn(new Name("Ben"));
        world.links(STANCE).set(ben, ada, new Stance(-1));
        world.edges(Relation.PARENT).relate(ada, ben);
        Output.to(folder.resolve("names.parquet")).write(world, Name.class);
        Output.to(folder.resolve("stances.parquet")).write(world, STANCE);
        Output.to(folder.resolve("parents.csv")).write(world, Relation.PARENT);
        assertThat(folder.resolve("parents.csv")).hasContent("source,target\n" + ada.toLong() + "," + ben.toLong());
        try (var other = World.create()) {
            other.spawn(new Position(0));
            var loaded = Input.of(folder.resolve("names.parquet")).spawn(other, Name.class, Former.class);
            Input.of(folder.resolve("stances.parquet"))
                    .identifiedBy(Component.of(Former.class).field("entity"))
                    .link(other, STANCE);
            assertThat(other.links(STANCE).find(loaded.get(1), loaded.get(0))).contains(new Stance(-1));
        }
    }

    @Test
    void queriesJoinComponentsAndEdgesAsTheyAreNow() {
        record Opinion(Entity source, String text, int trust) {}
        world.define(Component.of(Name.class).named("it's \"odd\"; --"));
        Entity ada = world.spawn(new Name("Ada"), new Opaque(this, 7));
        Entity ben = world.spawn(new Name("O'Ben"), new Disabled());
        world.links(STANCE).set(ada, ben, new Stance(-1));
        try (var sql = Sql.over(world)) {
            String query =
                    "SELECT source, text, trust FROM edges.stance JOIN \"it's \"\"odd\"\"; --\" ON entity = target WHERE text = ?;";
            assertThat(sql.read(Opinion.class, query, "O'Ben")).containsExactly(new Opinion(ada, "O'Ben", -1));
            world.set(ada, new Opaque(this, 8));
            assertThat(sql.rows("SELECT number FROM opaque WHERE entity = ?", ada))
                    .containsExactly(List.of(8));
            assertThat(sql.write(folder.resolve("a.csv"), "SELECT '-x' AS \"=y\""))
                    .isEqualTo(1);
            assertThat(folder.resolve("a.csv")).hasContent("\"'=y\"\n\"'-x\"");
            assertThatThrownBy(() -> sql.rows("FROM nothing")).hasMessageContainingAll("nothing", "edges.\"stance\"");
            assertThat(
                            sql.rows(
                                    "SELECT current_setting('autoinstall_known_extensions'), current_setting('autoload_known_extensions'), current_setting('lock_configuration')"))
                    .containsExactly(List.of(false, false, true));
            assertThatThrownBy(() -> sql.rows("CREATE TABLE t (i INT)")).hasMessageContaining("syntax error");
        }
    }

    @Test
    void aSnapshotIsExportedIntoItsFolderWhateverItsNames() {
        world.define(Component.of(Name.class).named("../name"));
        @SuppressWarnings("ArrayRecordComponent")
        record Kinds(Sample.Mood mood, List<String> tags, int[] counts, Entity friend) {}
        Entity ada =
                world.spawn(new Name("Ada"), new Kinds(Sample.Mood.CALM, List.of("a", ""), new int[] {4}, Entity.NONE));
        world.links(STANCE).set(ada, world.spawn(Sample.Mood.CALM), new Stance(3));
        world.resources().set(new Position(5));
        Path saved = folder.resolve("world.snapshot");
        Snapshot.save(world, saved);
        Path out = folder.resolve("out");
        int status = dev.colonnade.data.cli.Main.commandLine()
                .setOut(new PrintWriter(new StringWriter()))
                .execute("snapshot", saved.toString(), "--export", out.toString());
        assertThat(status).isZero();
        assertThat(out.toFile().list())
                .containsExactlyInAnyOrder(
                        "entities.parquet",
                        "___name.parquet",
                        "Kinds.parquet",
                        "Mood.parquet",
                        "edges.stance.parquet",
                        "resources.Position.parquet");
        assertThat(Input.of(out.resolve("Kinds.parquet"))
                        .withHandles()
                        .read(Kinds.class)
                        .getFirst())
                .usingRecursiveComparison()
                .isEqualTo(world.get(ada, Kinds.class));
        assertThat(Input.of(out.resolve("edges.stance.parquet")).read(Stance.class))
                .containsExactly(new Stance(3));
    }
}
