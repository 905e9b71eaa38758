package dev.colonnade.examples.particles;

import dev.colonnade.core.Snapshot;
import dev.colonnade.examples.cli.Exploration;
import dev.colonnade.examples.cli.Positive;
import dev.colonnade.examples.cli.SimulationCommand;
import dev.colonnade.examples.cli.Timings;
import dev.colonnade.tools.cli.OutputFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the {@link Simulation}, reports how fast it was, and writes its picture. */
@Command(name = "demo", description = "Simulates a million particles, with attractors, drag, walls and respawning.")
public final class DemoCommand extends SimulationCommand {
    private static final int IMAGE_WIDTH = 1280;
    private static final int DOTS_PER_STREAK = 16;
    private static final int FRAMES_PER_SECOND = 60;
    private static final int PROGRESS_LINES = 10;
    /** A particle's fields, its bookkeeping, and room for a rollback copy. */
    private static final long BYTES_PER_ENTITY = 64;

    @Option(names = "--entities", paramLabel = "N", converter = Positive.class, description = "How many particles.")
    int entities = 1_000_000;

    @Option(names = "--frames", paramLabel = "N", converter = Positive.class, description = "How many steps of 1/60 s.")
    int frames = 600;

    @Option(
            names = "--image",
            paramLabel = "FILE",
            defaultValue = "demo.png",
            converter = OutputFile.class,
            description = "Where to write the last frame, as a PNG.")
    Path image;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            converter = OutputFile.class,
            description = "Save a snapshot after the last frame.")
    @Nullable
    Path save;

    @Option(names = "--load", paramLabel = "FILE", description = "Continue from a snapshot, for --frames more.")
    @Nullable
    Path load;

    @Option(names = "--window", description = "Show the particles live. Closing the window ends the run.")
    boolean live;

    @Option(names = "--jmx", description = "Serve reports over JMX, for bench/run inspect.")
    boolean jmx;

    @Mixin
    Exploration exploration;

    @Override
    public Integer call() throws IOException {
        checkLimits();
        if (exploration.isOn() && !isGiven("--frames")) {
            frames = Integer.MAX_VALUE;
        }
        var out = out();
        try (var window = live
                        ? Window.open().orElseThrow(() -> refusal("--window needs a display, and none answers"))
                        : null;
                var simulation = new Simulation(seed, threads)) {
            if (load == null) {
                simulation.populate(entities);
            } else {
                Snapshot.at(load).restore(simulation.world());
            }
            out.printf(
                    Locale.ROOT,
                    "entities: %,d%nthreads: %d%n",
                    simulation.world().stats().entities(),
                    threads);
            if (jmx) {
                simulation.schedule().inspector().serveOverJmx("demo");
                out.println(
                        "inspect: bench/run inspect " + ProcessHandle.current().pid());
            }
            try (var _ = exploration.serve(simulation.schedule())) {
                report(simulation, run(simulation, window), out);
            }
            if (save != null) {
                Snapshot.save(simulation.world(), save);
                out.println("snapshot: " + save);
            }
            var picture = simulation.photograph(new Film(IMAGE_WIDTH, DOTS_PER_STREAK));
            try (var file = Files.newOutputStream(image)) {
                ImageIO.write(picture, "png", file);
            }
            out.println("image: " + image);
        }
        return ExitCode.OK;
    }

    private void checkLimits() {
        for (String option : List.of("--entities", "--seed")) {
            if (load != null && isGiven(option)) {
                throw refusal(option + " comes from the file that --load names; leave it out");
            }
        }
        if (isSameFile(save, image) || isSameFile(load, image)) {
            throw refusal("--image would overwrite the snapshot; name another file");
        }
        checkSize("--entities", entities, BYTES_PER_ENTITY);
    }

    /** Returns the milliseconds that the frames took, drawing aside. */
    private Timings run(Simulation simulation, @Nullable Window window) {
        var times = new Timings();
        for (int done = 0; done < frames && (window == null || window.show(simulation) || done == 0); done++) {
            long start = System.nanoTime();
            simulation.step();
            double milliseconds = (System.nanoTime() - start) / 1e6;
            times.add(milliseconds);
            exploration.pace(FRAMES_PER_SECOND);
            if ((done + 1) % Math.ceilDiv(frames, PROGRESS_LINES) == 0) {
                err().printf(Locale.ROOT, "frame %d of %d: %.2f ms%n", done + 1, frames, milliseconds);
            }
        }
        return times;
    }

    private static void report(Simulation simulation, Timings times, PrintWriter out) {
        var stats = simulation.world().stats();
        System.gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        out.printf(
                Locale.ROOT,
                "frame time: %.2f ms median, %.2f ms 99th percentile, over %d frames with warm-up%n",
                times.percentile(50),
                times.percentile(99),
                times.count());
        out.printf(
                Locale.ROOT,
                "entities per second: %,.0f at the median%n",
                stats.entities() * 1e3 / times.percentile(50));
        out.printf(Locale.ROOT, "memory: %,d bytes off the heap, %,d live on it%n", stats.offHeapBytes(), heap);
        out.println("checksum: " + simulation.checksum());
    }
}
