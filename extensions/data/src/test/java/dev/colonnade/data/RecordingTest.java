package dev.colonnade.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Schedule;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
    record Energy(int value) {}

    record Row(long step, long sumEnergy) {}

    private static final Measure TOTAL = Measure.sum(Component.of(Energy.class).field("value"));

    private final World world = World.create();
    private final Schedule schedule = Schedule.builder(world).threads(1).build();
    private final Entity agent = world.spawn(new Energy(0), Sample.Mood.CALM);
    private int gain = 1;

    @TempDir
    Path folder;

    RecordingTest() {
        schedule.system("gain")
                .in(Phase.FIXED_UPDATE)
                .run(frame -> frame.set(
                        agent, new Energy(frame.get(agent, Energy.class).value() + gain)));
    }

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aRewindLeavesNoRowsOfTheAbandonedFuture() {
        Path file = folder.resolve("run.parquet");
        long hash = Snapshot.hash(world);
        try (var recording = Recording.start(schedule, file, 2, TOTAL)) {
            assertThat(Snapshot.hash(world)).isEqualTo(hash);
            schedule.step(3);
            var checkpoint = Checkpoint.of(world);
            schedule.step(3);
            // Drawing writes the rows out, so the rewind must also cut a file.
            recording.plot(folder.resolve("run.png"));
            schedule.step(4);
            checkpoint.rewind();
            gain = 10;
            schedule.stepFixed(1);
            var snapshot = Snapshot.of(world);
            schedule.step(2);
            snapshot.restore(world);
        }
        assertThat(file).isRegularFile();
        assertThat(Input.of(file).read(Row.class)).containsExactly(new Row(0, 0), new Row(2, 2), new Row(4, 13));
    }

    @Test
    void aRewindIntoAnAbandonedFutureDropsTheRowsOfTheOther() {
        Path file = folder.resolve("run.csv");
        var recording = Recording.start(schedule, file, 1, TOTAL);
        var start = Checkpoint.of(world);
        schedule.step(2);
        var abandoned = Checkpoint.of(world);
        start.rewind();
        gain = 10;
        schedule.step(3);
        abandoned.rewind();
        schedule.step(1);
        world.close();
        recording.close();
        assertThat(Input.of(file).read(Row.class)).containsExactly(new Row(0, 0), new Row(3, 12));
    }

    @Test
    void aRunThatNeverClosesLeavesItsRowsAndTheNextReplacesThem() throws IOException, InterruptedException {
        Path file = folder.resolve("run.parquet");
        Path left = Files.createDirectory(folder.resolve("left.parquet"));
        try (var _ = Recording.start(schedule, file, 1, TOTAL)) {
            schedule.step(2);
            for (int tries = 0; tries < 1000 && Input.of(file).read(Row.class).size() < 3; tries++) {
                Thread.sleep(200);
            }
            try (var parts = Files.list(file)) {
                for (Path part : parts.filter(each -> each.toString().endsWith(".parquet"))
                        .toList()) {
                    Files.copy(part, left.resolve(part.getFileName()));
                }
            }
        }
        assertThat(Input.of(left).read(Row.class)).containsExactly(new Row(0, 0), new Row(1, 1), new Row(2, 2));
        Recording.start(schedule, left, 1, TOTAL).close();
        assertThat(Input.of(left).read(Row.class)).containsExactly(new Row(2, 2));

        Path mine = Files.writeString(
                Files.createDirectory(folder.resolve("mine.parquet")).resolve("notes.txt"), "keep");
        assertThatThrownBy(() -> Recording.start(schedule, mine.getParent(), 1, TOTAL))
                .hasMessageContaining("is a folder");
        assertThat(mine).exists();
    }

    @Test
    void aPlotCountsUpToTwelveLabels() throws IOException {
        String twelve = "step,kind\n"
                + IntStream.range(0, 12).mapToObj(i -> "0,k" + i + "\n").collect(Collectors.joining());
        Path image = folder.resolve("a.png");
        Plot.draw(Files.writeString(folder.resolve("a.csv"), twelve), image, "kind");
        assertThat(image).isNotEmptyFile();
        Path more = Files.writeString(folder.resolve("b.csv"), twelve + "0,other\n");
        assertThatThrownBy(() -> Plot.draw(more, image, "kind")).hasMessageContaining("over 12 labels");
    }

    @Test
    void eachAgentIsLoggedHoweverManyThereAreAndTheCommandDrawsThem() throws IOException {
        Path file = folder.resolve("agents.parquet");
        try (var _ = Recording.start(schedule, file, 1, Query.all(), Energy.class, Sample.Mood.class)) {
            schedule.step(1);
            world.spawnMany(70_000, Energy.class, _ -> new Energy(1));
            schedule.step(1);
        }
        try (var sql = Sql.over(world)) {
            assertThat(sql.read(
                            Row.class,
                            "SELECT step, sum(value) AS sum_energy FROM read_parquet(?) GROUP BY 1 ORDER BY 1",
                            file))
                    .containsExactly(new Row(0, 0), new Row(1, 1), new Row(2, 70_002));
        }
        Path image = folder.resolve("agents.png");
        dev.colonnade.data.cli.Main.commandLine()
                .setOut(new PrintWriter(new StringWriter()))
                .execute("plot", file.toString(), "--image", image.toString());
        assertThat(ImageIO.read(image.toFile()).getRGB(0, 0, 1000, 480, null, 0, 1000))
                .as("the second line's colour")
                .contains(0xFFF59F00);
    }
}
