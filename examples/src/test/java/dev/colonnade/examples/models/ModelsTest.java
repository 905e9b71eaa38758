package dev.colonnade.examples.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.examples.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelsTest {
    private final StringWriter err = new StringWriter();

    @ParameterizedTest
    @ValueSource(strings = {"Flocking", "Schelling", "WolfSheep"})
    void aModelTakesAtMostSixtyLinesAndHasNoArrayOfItsOwn(String model) throws IOException {
        assertThat(Files.readAllLines(Path.of("src/main/java/dev/colonnade/examples/models", model + ".java")))
                .hasSizeLessThanOrEqualTo(60)
                .noneMatch(line -> line.contains("[") || line.contains("ArrayList"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "flocking --steps 10",
                "flocking --size 16384 --agents 10 --steps 1",
                "flocking --at-once --agents 9000 --steps 2",
                "schelling --steps 2",
                "wolfsheep --steps 5"
            })
    void theChecksumDependsOnTheSeedAndNotOnTheThreads(String model) {
        assertThat(lastLine(model + " --threads 1"))
                .matches("checksum: [0-9a-f]{16}")
                .isEqualTo(lastLine(model + " --threads 4"))
                .isNotEqualTo(lastLine(model + " --threads 1 --seed 2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flocking", "schelling", "wolfsheep"})
    void theImageShowsTheAgents(String model, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("last state.png");
        lastLine(model + " --size 30 --steps 1 --image", file.toString());
        var image = ImageIO.read(file.toFile());
        int[] pixels = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        assertThat(Arrays.stream(pixels).distinct().count()).isGreaterThan(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boids                        | no model is called 'boids'
            flocking --size 0            | --size
            flocking --size 16385        | at most 16384
            flocking --agents 2000000000 | --agents
            wolfsheep --size 2           | at least 3
            schelling --size 3 --agents 10 | one for each cell
            schelling --at-once          | only for flocking
            """)
    void aBadArgumentIsRefusedByName(String arguments, String cause) {
        assertThat(run(new StringWriter(), arguments)).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(cause);
    }

    private String lastLine(String arguments, String... more) {
        var out = new StringWriter();
        assertThat(run(out, arguments, more)).as(err::toString).isZero();
        return out.toString().lines().toList().getLast();
    }

    private int run(StringWriter out, String arguments, String... more) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(Stream.of(("models " + arguments).split(" ")), Stream.of(more))
                        .toArray(String[]::new));
    }
}
