package dev.colonnade.examples.models;

import dev.colonnade.core.Lattice;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.examples.models.Schelling.Group;
import dev.colonnade.examples.models.Schelling.Resident;
import dev.colonnade.scheduler.Schedule;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.SplittableRandom;

/** A run of {@link Schelling}. */
public record SchellingExperiment(Schelling model, int steps) implements Experiment {
    public static final SchellingExperiment SMALL = new SchellingExperiment(new Schelling(40, 1000, 1, 3), 20);
    public static final SchellingExperiment LARGE = new SchellingExperiment(new Schelling(100, 8000, 2, 8), 20);

    private static final Color BLUE = new Color(0x2166AC);
    private static final Color ORANGE = new Color(0xF4A13C);

    /** Returns the large model with another side and number of residents. */
    static SchellingExperiment of(int side, int residents) {
        return new SchellingExperiment(
                new Schelling(side, residents, LARGE.model.radius(), LARGE.model.needs()), LARGE.steps);
    }

    @Override
    public void install(Schedule schedule, long seed) {
        model.install(schedule, new SplittableRandom(seed));
    }

    /** Gives the share of residents that are happy, and the mean number of neighbours of a resident's own group. */
    @Override
    public SequencedMap<String, Double> statistics(World world) {
        Lattice town = world.resources().get(Lattice.class);
        var sums = new Object() {
            double happy;
            double alike;
        };
        world.select(Query.all()).forEach(Resident.class, (_, resident) -> {
            int alike = model.alike(resident, town);
            sums.happy += alike >= model.needs() ? 1 : 0;
            sums.alike += alike;
        });
        var figures = new LinkedHashMap<String, Double>();
        figures.put("happy", sums.happy / model.residents());
        figures.put("neighbours alike", sums.alike / model.residents());
        return figures;
    }

    @Override
    public void draw(World world, Graphics2D canvas, int pixels) {
        var painter = new CellPainter(canvas, (double) pixels / model.side());
        world.select(Query.all())
                .forEach(
                        Resident.class,
                        (_, r) -> painter.square(r.x(), r.y(), r.group() == Group.BLUE ? BLUE : ORANGE));
    }
}
