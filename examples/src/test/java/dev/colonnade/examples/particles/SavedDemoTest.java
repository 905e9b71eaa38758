package dev.colonnade.examples.particles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.examples.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedDemoTest {
    private static String run(int exitCode, Object... arguments) {
        var text = new StringWriter();
        var out = new PrintWriter(text);
        var program = arguments[0].equals("demo") ? Main.commandLine() : dev.colonnade.tools.Main.commandLine();
        int code = program.setOut(out)
                .setErr(out)
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        assertThat(code).as(text::toString).isEqualTo(exitCode);
        return text.toString();
    }

    private static String checksum(String output) {
        return output.lines()
                .filter(line -> line.startsWith("checksum: "))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void runSavedHalfwayContinuesToTheSameChecksumOnOtherThreads(@TempDir Path folder) {
        Path image = folder.resolve("demo.png");
        Path file = folder.resolve("half way");
        String whole = run(0, "demo", "--image", image, "--entities", 4500, "--seed", 9, "--frames", 40);
        run(
                0,
                "demo",
                "--image",
                image,
                "--entities",
                4500,
                "--seed",
                9,
                "--frames",
                20,
                "--threads",
                1,
                "--save",
                file);
        String rest = run(0, "demo", "--image", image, "--frames", 20, "--threads", 3, "--load", file);
        assertThat(checksum(rest)).isEqualTo(checksum(whole));
        assertThat(run(0, "snapshot", file))
                .contains("component Position: 4,500", "  x: float", "resource Attractors", "section schedule");
    }

    @Test
    void badFileGetsOneLineThatNamesTheCause(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("notes"), "text");
        assertThat(run(1, "snapshot", file)).hasLineCount(1).contains("not a Colonnade snapshot");
        assertThat(run(1, "demo", "--load", folder.resolve("missing")))
                .hasLineCount(1)
                .contains("NoSuchFile");
        assertThat(run(2, "demo", "--load", file, "--seed", 2)).contains("--seed comes from the file");
        assertThat(run(2, "demo", "--load", file, "--image", file)).contains("overwrite");
    }
}
