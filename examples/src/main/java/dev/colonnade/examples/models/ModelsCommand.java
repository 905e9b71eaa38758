package dev.colonnade.examples.models;

import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.examples.cli.Exploration;
import dev.colonnade.examples.cli.Positive;
import dev.colonnade.examples.cli.SimulationCommand;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.tools.cli.OutputFile;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs one {@link Experiment}, and prints its statistics. */
@Command(name = "models", description = "Runs a standard agent model: flocking, schelling or wolfsheep.")
public final class ModelsCommand extends SimulationCommand {
    private static final int PIXELS = 800;
    private static final int EXPLORED_STEPS_PER_SECOND = 10;
    private static final int LARGEST_SIZE = 16_384;

    /** An agent's row, its entry in an index, and its copies for rollback and for the checksum. */
    private static final long BYTES_PER_AGENT = 256;

    private static final long BYTES_PER_CELL = 5;

    @Parameters(paramLabel = "MODEL", description = "flocking, schelling or wolfsheep.")
    String model;

    @Option(
            names = "--size",
            paramLabel = "N",
            converter = Positive.class,
            description = "The side of the square; by default that of the model's large form.")
    @Nullable
    Integer size;

    @Option(
            names = "--agents",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many agents at the start; by default as dense as in the model's large form.")
    @Nullable
    Integer agents;

    @Option(
            names = "--steps",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many steps; by default the model's standard number.")
    @Nullable
    Integer steps;

    @Option(names = "--at-once", description = "For flocking: move all birds at once, on the workers.")
    boolean atOnce;

    @Option(
            names = "--image",
            paramLabel = "FILE",
            converter = OutputFile.class,
            description = "Draw the last state as a PNG.")
    @Nullable
    Path image;

    @Mixin
    Exploration exploration;

    /** The side of a model's square and its number of agents. */
    private record Scale(int side, int agents) {}

    @Override
    public Integer call() throws IOException {
        Experiment experiment = experiment(model.toLowerCase(Locale.ROOT));
        int count = Objects.requireNonNullElse(steps, exploration.isOn() ? Integer.MAX_VALUE : experiment.steps());
        try (var world = World.builder().seed(seed).build();
                var schedule = Schedule.builder(world).threads(threads).build()) {
            experiment.install(schedule, seed);
            long start = System.nanoTime();
            try (var _ = exploration.serve(schedule)) {
                for (int done = 0; done < count; done++) {
                    schedule.step(1);
                    exploration.pace(EXPLORED_STEPS_PER_SECOND);
                }
            }
            double milliseconds = (System.nanoTime() - start) / 1e6;
            out().printf(Locale.ROOT, "steps: %d%ntime: %.1f ms, the JIT's warm-up included%n", count, milliseconds);
            experiment.statistics(world).forEach((name, value) -> out().printf(Locale.ROOT, "%s: %.4f%n", name, value));
            if (image != null) {
                ImageIO.write(picture(experiment, world), "png", image.toFile());
                out().println("image: " + image);
            }
            out().printf("checksum: %016x%n", Snapshot.hash(world));
        }
        return ExitCode.OK;
    }

    private Experiment experiment(String name) {
        if (atOnce && !name.equals("flocking")) {
            throw refusal("--at-once is only for flocking");
        }
        return switch (name) {
            case "flocking" -> {
                Scale scale = scale(150, 400);
                yield FlockingExperiment.of(scale.side(), scale.agents(), atOnce);
            }
            case "schelling" -> {
                Scale scale = scale(100, 8000);
                if (scale.agents() > scale.side() * scale.side()) {
                    throw refusal("--agents can be at most one for each cell, which is the square of --size");
                }
                checkSize("the square of --size", scale.side() * scale.side(), BYTES_PER_CELL);
                yield SchellingExperiment.of(scale.side(), scale.agents());
            }
            case "wolfsheep" -> {
                Scale scale = scale(100, 1500);
                if (scale.side() < 3) {
                    throw refusal("--size must be at least 3, so that an animal has 8 cells to step to");
                }
                // Each cell is an entity, and the flock grows towards one sheep for each.
                checkSize("the square of --size", scale.side() * scale.side(), BYTES_PER_AGENT);
                yield WolfSheepExperiment.of(scale.side(), scale.agents());
            }
            default -> throw refusal("no model is called '" + model + "'; name flocking, schelling or wolfsheep");
        };
    }

    /** Takes the large form's scale. Where only one of the two options is given, the other keeps its density. */
    private Scale scale(int largeSide, int largeAgents) {
        double density = (double) largeAgents / largeSide / largeSide;
        int side = size != null ? size : agents == null ? largeSide : (int) Math.ceil(Math.sqrt(agents / density));
        if (side > LARGEST_SIZE) {
            throw refusal((size != null ? "--size" : "with so many --agents the side would be " + side + ", but it")
                    + " can be at most " + LARGEST_SIZE);
        }
        int count = agents != null ? agents : Math.max(1, (int) Math.round(density * side * side));
        checkSize("--agents", count, BYTES_PER_AGENT);
        out().printf(Locale.ROOT, "size: %,d%nagents: %,d%nthreads: %d%n", side, count, threads);
        return new Scale(side, count);
    }

    private static BufferedImage picture(Experiment experiment, World world) {
        var picture = new BufferedImage(PIXELS, PIXELS, BufferedImage.TYPE_INT_RGB);
        var canvas = picture.createGraphics();
        canvas.setBackground(Color.WHITE);
        canvas.clearRect(0, 0, PIXELS, PIXELS);
        experiment.draw(world, canvas, PIXELS);
        canvas.dispose();
        return picture;
    }
}
