package dev.colonnade.bench.compare.mason;

import dev.colonnade.examples.models.Flocking;
import dev.colonnade.examples.models.FlockingExperiment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import sim.engine.SimState;
import sim.engine.Steppable;
import sim.field.continuous.Continuous2D;
import sim.util.Bag;
import sim.util.Double2D;

/** Flocking on a {@link Continuous2D}. Each bird makes one pass over its neighbours, and all share one result bag. */
@SuppressWarnings("serial") // Never checkpointed.
final class MasonFlocking extends MasonModel {
    private final Flocking model;
    private final Continuous2D sky;
    private final List<Bird> birds = new ArrayList<>();
    private final Bag inSight = new Bag();

    MasonFlocking(FlockingExperiment experiment, long seed) {
        super(experiment.steps(), seed);
        this.model = experiment.model();
        // Buckets as wide as the sight are quicker than narrower or wider ones.
        this.sky = new Continuous2D(model.sight(), model.side(), model.side());
    }

    @Override
    public void start() {
        super.start();
        for (int i = 0; i < model.birds(); i++) {
            Bird bird = new Bird();
            sky.setObjectLocation(bird, bird.location);
            birds.add(bird);
        }
        if (model.atOnce()) {
            schedule.scheduleRepeating(0, 0, _ -> birds.forEach(Bird::steer));
            schedule.scheduleRepeating(0, 1, _ -> birds.forEach(Bird::move));
        } else {
            // The schedule shuffles the agents that have the same time and ordering.
            birds.forEach(schedule::scheduleRepeating);
        }
    }

    @Override
    public SequencedMap<String, Double> statistics() {
        double pairs = 0;
        double cosines = 0;
        for (Bird bird : birds) {
            Bag near = bird.look();
            for (int i = 0; i < near.numObjs; i++) {
                Bird other = (Bird) near.objs[i];
                if (other != bird) {
                    pairs++;
                    cosines += bird.vx * other.vx + bird.vy * other.vy;
                }
            }
        }
        var figures = new LinkedHashMap<String, Double>();
        figures.put("birds in sight", pairs / model.birds());
        figures.put("alignment", cosines / Math.max(pairs, 1));
        return figures;
    }

    private final class Bird implements Steppable {
        Double2D location = new Double2D(random.nextDouble() * model.side(), random.nextDouble() * model.side());
        double vx = 2 * random.nextDouble() - 1;
        double vy = 2 * random.nextDouble() - 1;
        double nextVx;
        double nextVy;

        @Override
        public void step(SimState state) {
            steer();
            move();
        }

        Bag look() {
            return sky.getNeighborsExactlyWithinDistance(location, model.sight(), true, true, true, inSight);
        }

        void steer() {
            double steerX = 0;
            double steerY = 0;
            int seen = 0;
            Bag near = look();
            for (int i = 0; i < near.numObjs; i++) {
                Bird other = (Bird) near.objs[i];
                if (other != this) {
                    double dx = sky.tdx(other.location.x, location.x);
                    double dy = sky.tdy(other.location.y, location.y);
                    double pull = dx * dx + dy * dy < 1 ? 0.03 - 0.015 : 0.03;
                    steerX += pull * dx + 0.05 * other.vx;
                    steerY += pull * dy + 0.05 * other.vy;
                    seen++;
                }
            }
            double x = vx + steerX / Math.max(seen, 1);
            double y = vy + steerY / Math.max(seen, 1);
            double speed = Math.sqrt(x * x + y * y);
            nextVx = x / speed;
            nextVy = y / speed;
        }

        void move() {
            vx = nextVx;
            vy = nextVy;
            location = new Double2D(sky.stx(location.x + vx), sky.sty(location.y + vy));
            sky.setObjectLocation(this, location);
        }
    }
}
