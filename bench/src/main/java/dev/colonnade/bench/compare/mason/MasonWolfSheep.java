package dev.colonnade.bench.compare.mason;

import dev.colonnade.examples.models.WolfSheep;
import dev.colonnade.examples.models.WolfSheepExperiment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import sim.engine.SimState;
import sim.engine.Steppable;
import sim.field.grid.DenseGrid2D;
import sim.field.grid.IntGrid2D;
import sim.util.Bag;

/** Wolves and sheep, with the sheep in a {@link DenseGrid2D}, which needs no hashing, and the grass in an {@link IntGrid2D}. */
@SuppressWarnings("serial") // Never checkpointed.
final class MasonWolfSheep extends MasonModel {
    // The schedule's orderings within a step. It shuffles the agents of each.
    private static final int SHEEP = 0;
    private static final int WOLVES = 1;
    private static final int GRASS = 2;

    private static final int[] STEP_X = {-1, 0, 1, -1, 1, -1, 0, 1};
    private static final int[] STEP_Y = {-1, -1, -1, 0, 0, 1, 1, 1};

    private final WolfSheep model;
    private final DenseGrid2D flock;
    private final IntGrid2D countdowns;
    private int sheep;
    private int wolves;

    MasonWolfSheep(WolfSheepExperiment experiment, long seed) {
        super(experiment.steps(), seed);
        this.model = experiment.model();
        this.flock = new DenseGrid2D(model.side(), model.side());
        this.countdowns = new IntGrid2D(model.side(), model.side());
        // Keeping a cell's bag saves making a new one for the next sheep.
        flock.removeEmptyBags = false;
        flock.replaceLargeBags = false;
    }

    @Override
    public void start() {
        super.start();
        int side = model.side();
        for (int[] column : countdowns.field) {
            Arrays.setAll(column, _ -> random.nextBoolean() ? 0 : 1 + random.nextInt(model.regrowth()));
        }
        for (int i = 0; i < model.sheep(); i++) {
            addSheep(random.nextInt(side), random.nextInt(side), 1 + 9 * random.nextDouble());
        }
        for (int i = 0; i < model.wolves(); i++) {
            addWolf(random.nextInt(side), random.nextInt(side), 1 + 25 * random.nextDouble());
        }
        schedule.scheduleRepeating(0, GRASS, _ -> grow());
    }

    @Override
    public SequencedMap<String, Double> statistics() {
        var figures = new LinkedHashMap<String, Double>();
        figures.put("sheep", (double) sheep);
        figures.put("wolves", (double) wolves);
        figures.put("countdown", countdowns.mean());
        return figures;
    }

    private void grow() {
        for (int[] column : countdowns.field) {
            for (int y = 0; y < column.length; y++) {
                column[y] = Math.max(column[y] - 1, 0);
            }
        }
    }

    private void addSheep(int x, int y, double energy) {
        Sheep lamb = new Sheep(x, y, energy);
        flock.addObjectToLocation(lamb, x, y);
        schedule.scheduleOnce(lamb, SHEEP);
        sheep++;
    }

    private void addWolf(int x, int y, double energy) {
        schedule.scheduleOnce(new Wolf(x, y, energy), WOLVES);
        wolves++;
    }

    /** An animal that lives on schedules its own next step. */
    private abstract class Animal implements Steppable {
        int x;
        int y;
        double energy;

        Animal(int x, int y, double energy) {
            this.x = x;
            this.y = y;
            this.energy = energy;
        }

        final void walk() {
            int direction = random.nextInt(STEP_X.length);
            x = flock.stx(x + STEP_X[direction]);
            y = flock.sty(y + STEP_Y[direction]);
            energy--;
        }
    }

    private final class Sheep extends Animal {
        boolean eaten;

        Sheep(int x, int y, double energy) {
            super(x, y, energy);
        }

        @Override
        public void step(SimState state) {
            if (eaten) {
                return;
            }
            flock.removeObjectAtLocation(this, x, y);
            walk();
            if (countdowns.field[x][y] == 0) {
                countdowns.field[x][y] = model.regrowth();
                energy += 5;
            }
            if (energy < 1) {
                sheep--;
                return;
            }
            flock.addObjectToLocation(this, x, y);
            schedule.scheduleOnce(this, SHEEP);
            if (random.nextBoolean(model.sheepBreeding())) {
                energy /= 2;
                addSheep(x, y, energy);
            }
        }
    }

    private final class Wolf extends Animal {
        Wolf(int x, int y, double energy) {
            super(x, y, energy);
        }

        @Override
        public void step(SimState state) {
            walk();
            Bag here = flock.getObjectsAtLocation(x, y);
            if (here != null && here.numObjs > 0) {
                Sheep prey = (Sheep) here.objs[random.nextInt(here.numObjs)];
                flock.removeObjectAtLocation(prey, x, y);
                prey.eaten = true;
                sheep--;
                energy += 13;
            }
            if (energy < 0) {
                wolves--;
                return;
            }
            schedule.scheduleOnce(this, WOLVES);
            if (random.nextBoolean(model.wolfBreeding())) {
                energy /= 2;
                addWolf(x, y, energy);
            }
        }
    }
}
