package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.workload.ModelTrial;
import dev.colonnade.core.World;
import dev.colonnade.examples.models.Experiment;
import dev.colonnade.scheduler.Schedule;
import java.util.SequencedMap;

/** One of the examples' agent models, unchanged. */
public final class ColonnadeModel implements ModelTrial {
    private final Experiment experiment;
    private final World world;
    private final Schedule schedule;

    public ColonnadeModel(Experiment experiment, long seed, int threads) {
        this.experiment = experiment;
        this.world = World.builder().seed(seed).build();
        this.schedule = Schedule.builder(world).threads(threads).build();
        experiment.install(schedule, seed);
    }

    @Override
    public void warmUp() {
        schedule.warmUp();
    }

    @Override
    public void run() {
        schedule.step(experiment.steps());
    }

    @Override
    public SequencedMap<String, Double> statistics() {
        return experiment.statistics(world);
    }

    @Override
    public void close() {
        world.close();
    }
}
