package dev.colonnade.examples.models;

import dev.colonnade.core.Component;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.examples.models.WolfSheep.Grass;
import dev.colonnade.examples.models.WolfSheep.Sheep;
import dev.colonnade.examples.models.WolfSheep.Wolf;
import dev.colonnade.scheduler.Schedule;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.SplittableRandom;

/** A run of {@link WolfSheep}. */
public record WolfSheepExperiment(WolfSheep model, int steps) implements Experiment {
    public static final WolfSheepExperiment SMALL =
            new WolfSheepExperiment(new WolfSheep(25, 60, 40, 0.2, 0.1, 20), 100);
    public static final WolfSheepExperiment LARGE =
            new WolfSheepExperiment(new WolfSheep(100, 1000, 500, 0.4, 0.2, 10), 100);

    private static final Color GROWN = new Color(0x5B9A48);
    private static final Color EATEN = new Color(0xB59F72);

    /** Returns the large model with another side and number of animals, of which a third are wolves. */
    static WolfSheepExperiment of(int side, int animals) {
        WolfSheep large = LARGE.model;
        int wolves = animals / 3;
        return new WolfSheepExperiment(
                new WolfSheep(
                        side, animals - wolves, wolves, large.sheepBreeding(), large.wolfBreeding(), large.regrowth()),
                LARGE.steps);
    }

    @Override
    public void install(Schedule schedule, long seed) {
        model.install(schedule, new SplittableRandom(seed));
    }

    /** Gives the numbers of animals, and the mean number of steps until a cell's grass is grown. */
    @Override
    public SequencedMap<String, Double> statistics(World world) {
        var figures = new LinkedHashMap<String, Double>();
        figures.put(
                "sheep", (double) world.select(Query.all().with(Sheep.class)).count());
        figures.put(
                "wolves", (double) world.select(Query.all().with(Wolf.class)).count());
        figures.put(
                "countdown",
                world.select(Query.all()).mean(Component.of(Grass.class).intField("countdown")));
        return figures;
    }

    /** Draws white sheep and black wolves on green or bare ground. */
    @Override
    public void draw(World world, Graphics2D canvas, int pixels) {
        var painter = new CellPainter(canvas, (double) pixels / model.side());
        Selection all = world.select(Query.all());
        all.forEach(
                Coordinates.class,
                Grass.class,
                (_, at, grass) -> painter.square(at.x(), at.y(), grass.countdown() == 0 ? GROWN : EATEN));
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        all.forEach(Sheep.class, (_, sheep) -> painter.disc(sheep.x(), sheep.y(), Color.WHITE));
        all.forEach(Wolf.class, (_, wolf) -> painter.disc(wolf.x(), wolf.y(), Color.BLACK));
    }
}
