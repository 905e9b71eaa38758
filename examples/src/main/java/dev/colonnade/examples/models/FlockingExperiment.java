package dev.colonnade.examples.models;

import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.examples.models.Flocking.Bird;
import dev.colonnade.scheduler.Schedule;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Line2D;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.SplittableRandom;

/** A run of {@link Flocking}. */
public record FlockingExperiment(Flocking model, int steps) implements Experiment {
    public static final FlockingExperiment SMALL = new FlockingExperiment(new Flocking(200, 100, 5, false), 100);
    public static final FlockingExperiment LARGE = new FlockingExperiment(new Flocking(400, 150, 15, false), 100);

    /** As dense as the large model. */
    public static final FlockingExperiment AT_ONCE = new FlockingExperiment(new Flocking(100_000, 2370, 15, true), 10);

    /** Returns the large model with another side and number of birds. */
    static FlockingExperiment of(int side, int birds, boolean atOnce) {
        return new FlockingExperiment(new Flocking(birds, side, LARGE.model.sight(), atOnce), LARGE.steps);
    }

    @Override
    public void install(Schedule schedule, long seed) {
        model.install(schedule, new SplittableRandom(seed));
    }

    /** Gives the mean number of others in sight, and the mean cosine between the headings of two such birds. */
    @Override
    public SequencedMap<String, Double> statistics(World world) {
        Grid grid = world.resources().get(Grid.class);
        var sums = new Object() {
            double pairs;
            double cosines;
        };
        world.select(Query.all()).forEach(Bird.class, (self, bird) -> {
            for (var near = grid.cursor().within(bird.x(), bird.y(), model.sight()); near.next(); ) {
                if (!near.entity().equals(self)) {
                    Bird other = world.get(near.entity(), Bird.class);
                    sums.pairs++;
                    sums.cosines += bird.vx() * other.vx() + bird.vy() * other.vy();
                }
            }
        });
        var figures = new LinkedHashMap<String, Double>();
        figures.put("birds in sight", sums.pairs / model.birds());
        figures.put("alignment", sums.cosines / Math.max(sums.pairs, 1));
        return figures;
    }

    /** Draws each bird as a stroke, whose direction and colour show its heading. */
    @Override
    public void draw(World world, Graphics2D canvas, int pixels) {
        double scale = pixels / model.side();
        double length = Math.clamp(2.5 * scale, 1, 16);
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setStroke(
                new BasicStroke((float) Math.max(1, length / 6), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        world.select(Query.all()).forEach(Bird.class, (_, bird) -> {
            double x = bird.x() * scale;
            double y = bird.y() * scale;
            canvas.setColor(Color.getHSBColor((float) (Math.atan2(bird.vy(), bird.vx()) / Math.TAU), 0.9f, 0.75f));
            canvas.draw(new Line2D.Double(x, y, x - length * bird.vx(), y - length * bird.vy()));
        });
    }
}
