package dev.colonnade.bench.compare.mason;

import dev.colonnade.examples.models.Schelling;
import dev.colonnade.examples.models.SchellingExperiment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import sim.engine.SimState;
import sim.engine.Steppable;
import sim.field.grid.Grid2D;
import sim.field.grid.IntGrid2D;
import sim.util.Bag;
import sim.util.Int2D;
import sim.util.IntBag;

/** Schelling on an {@link IntGrid2D} of groups, with a bag of the empty cells. All residents share the result bags. */
@SuppressWarnings("serial") // Never checkpointed.
final class MasonSchelling extends MasonModel {
    private static final int EMPTY = 0;

    private final Schelling model;
    private final IntGrid2D town;
    private final Bag empty = new Bag();
    private final List<Resident> residents = new ArrayList<>();
    private final IntBag xs = new IntBag();
    private final IntBag ys = new IntBag();

    MasonSchelling(SchellingExperiment experiment, long seed) {
        super(experiment.steps(), seed);
        this.model = experiment.model();
        this.town = new IntGrid2D(model.side(), model.side(), EMPTY);
    }

    @Override
    public void start() {
        super.start();
        for (int x = 0; x < model.side(); x++) {
            for (int y = 0; y < model.side(); y++) {
                empty.add(new Int2D(x, y));
            }
        }
        for (int i = 0; i < model.residents(); i++) {
            Resident resident = new Resident((Int2D) empty.remove(random.nextInt(empty.numObjs)), 1 + i % 2);
            town.field[resident.home.x][resident.home.y] = resident.group;
            residents.add(resident);
            schedule.scheduleRepeating(resident);
        }
    }

    @Override
    public SequencedMap<String, Double> statistics() {
        var figures = new LinkedHashMap<String, Double>();
        double happy =
                residents.stream().filter(each -> each.alike() >= model.needs()).count();
        double alike = residents.stream().mapToInt(Resident::alike).sum();
        figures.put("happy", happy / model.residents());
        figures.put("neighbours alike", alike / model.residents());
        return figures;
    }

    private final class Resident implements Steppable {
        final int group;
        Int2D home;

        Resident(Int2D home, int group) {
            this.home = home;
            this.group = group;
        }

        @Override
        public void step(SimState state) {
            if (alike() < model.needs() && empty.numObjs > 0) {
                int chosen = random.nextInt(empty.numObjs);
                Int2D next = (Int2D) empty.objs[chosen];
                empty.objs[chosen] = home;
                town.field[home.x][home.y] = EMPTY;
                town.field[next.x][next.y] = group;
                home = next;
            }
        }

        /** Asks for the centre too, which spares MASON the search for it, and takes it off the count. */
        int alike() {
            town.getMooreLocations(home.x, home.y, model.radius(), Grid2D.BOUNDED, true, xs, ys);
            int[][] groups = town.field;
            int count = -1;
            for (int i = 0; i < xs.numObjs; i++) {
                count += groups[xs.objs[i]][ys.objs[i]] == group ? 1 : 0;
            }
            return count;
        }
    }
}
