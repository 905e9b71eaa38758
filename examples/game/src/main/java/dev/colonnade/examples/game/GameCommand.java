package dev.colonnade.examples.game;

import com.sun.management.ThreadMXBean;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.examples.cli.Exploration;
import dev.colonnade.examples.cli.Positive;
import dev.colonnade.examples.cli.SimulationCommand;
import dev.colonnade.examples.game.Player.Score;
import dev.colonnade.tools.cli.OutputFile;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the {@link Game} in a window, or plays its {@link Script} without one. */
@Command(name = "game", description = "Opens a game in which towers hold off 200,000 flocking enemies.")
public final class GameCommand extends SimulationCommand {
    /** The field has a fixed size, so beyond this each enemy's search would cost more and more. */
    private static final int MOST_ENEMIES = 1_000_000;
    /** An enemy's row, its entry in the grid and its instance, and a second row while a game is loaded. */
    private static final long BYTES_PER_ENEMY = 256;

    private static final int FRAMES_PER_SECOND = 60;
    private static final int SCRIPT_FRAMES = 600;

    @Option(names = "--enemies", paramLabel = "N", converter = Positive.class, description = "How many enemies.")
    int enemies = 200_000;

    @Option(names = "--headless", description = "Play a script without a window, and print a checksum.")
    boolean headless;

    @Option(
            names = "--frames",
            paramLabel = "N",
            converter = Positive.class,
            description = "Stop after this many frames. The script stops after " + SCRIPT_FRAMES + " otherwise.")
    @Nullable
    Integer frames;

    @Option(
            names = "--image",
            paramLabel = "FILE",
            converter = OutputFile.class,
            description = "Where to write the last frame, as a PNG.")
    @Nullable
    Path image;

    @Option(names = "--save", paramLabel = "FILE", description = "Where F5 saves the game, and F9 finds it.")
    Path save = Path.of("swarm.snapshot");

    @Mixin
    Exploration exploration;

    @Override
    public Integer call() throws IOException {
        if (enemies > MOST_ENEMIES) {
            throw refusal("--enemies can be at most " + MOST_ENEMIES);
        }
        checkSize("--enemies", enemies, BYTES_PER_ENEMY);
        if (isSameFile(image, save)) {
            throw refusal("--image and --save name the same file");
        }
        if (headless && isGiven("--save")) {
            throw refusal("--save is for the window; the script saves to a temporary file");
        }
        if (headless) {
            playScript(frames != null ? frames : exploration.isOn() ? Integer.MAX_VALUE : SCRIPT_FRAMES);
        } else {
            playInWindow(frames == null ? Long.MAX_VALUE : frames);
        }
        return ExitCode.OK;
    }

    private void playInWindow(long count) throws IOException {
        try (var window = Window.open()
                        .orElseThrow(() ->
                                refusal("The window needs a display with OpenGL 3.3; without one, add --headless"));
                var game = newGame(window.display, save);
                var _ = exploration.serve(game.schedule)) {
            window.play(game, count);
            writeImage(window.display);
        }
    }

    private void playScript(int count) throws IOException {
        var display = new SoftwareDisplay();
        Path scratch = Files.createTempFile("swarm", ".snapshot");
        try (var game = newGame(display, scratch);
                var _ = exploration.serve(game.schedule)) {
            // The first half warms the JIT up.
            int measured = Math.ceilDiv(count, 2);
            for (int frame = 0; frame < count - measured; frame++) {
                playFrame(game, frame);
            }
            long bytes = allocatedBytes(), start = System.nanoTime();
            for (int frame = count - measured; frame < count; frame++) {
                playFrame(game, frame);
            }
            double milliseconds = (System.nanoTime() - start) / 1e6 / measured;
            bytes = (allocatedBytes() - bytes) / measured;

            writeImage(display);
            out().printf(
                            Locale.ROOT,
                            "enemies: %,d%nthreads: %d%n",
                            game.world.select(Swarm.ENEMIES).count(),
                            threads);
            game.world
                    .select(Query.all())
                    .forEach(Score.class, (_, score) -> out().printf(Locale.ROOT, "score: %,d%n", score.points()));
            out().printf(
                            Locale.ROOT,
                            "mean of the last %,d frames: %.2f ms, %,d bytes allocated%n",
                            measured,
                            milliseconds,
                            bytes);
            out().printf("checksum: %016x%n", Snapshot.hash(game.world));
        } finally {
            Files.deleteIfExists(scratch);
        }
    }

    private void playFrame(Game game, int frame) {
        Script.play(game, frame);
        exploration.pace(FRAMES_PER_SECOND);
    }

    /** Returns what all threads have allocated so far. */
    static long allocatedBytes() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getTotalThreadAllocatedBytes();
    }

    private Game newGame(Display display, Path saveFile) {
        return new Game(new Game.Settings(enemies, seed, threads, saveFile), display, err()::println);
    }

    private void writeImage(Display display) throws IOException {
        if (image != null) {
            try (var file = Files.newOutputStream(image)) {
                ImageIO.write(display.picture(), "png", file);
            }
        }
    }
}
