package dev.colonnade.bench.compare.mason;

import dev.colonnade.bench.compare.measure.ForkedLibrary;
import dev.colonnade.bench.compare.workload.ModelTrial;
import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;
import dev.colonnade.examples.models.Experiment;
import dev.colonnade.examples.models.FlockingExperiment;
import dev.colonnade.examples.models.SchellingExperiment;
import dev.colonnade.examples.models.WolfSheepExperiment;

/** MASON, the agent-based simulation toolkit. It takes only the agent models. */
public final class Mason implements ForkedLibrary {
    public Mason() {}

    /** Starts MASON's version of an experiment. */
    public static ModelTrial start(Experiment experiment, long seed) {
        MasonModel model = switch (experiment) {
            case FlockingExperiment flocking -> new MasonFlocking(flocking, seed);
            case SchellingExperiment schelling -> new MasonSchelling(schelling, seed);
            case WolfSheepExperiment wolfSheep -> new MasonWolfSheep(wolfSheep, seed);
            default -> throw new IllegalArgumentException("MASON has no version of " + experiment);
        };
        model.start();
        return model;
    }

    @Override
    public String name() {
        return "MASON";
    }

    @Override
    public String rival() {
        return name();
    }

    @Override
    public boolean takes(Workload workload) {
        return workload.experiment().isPresent();
    }

    @Override
    public Trial prepare(Workload workload, int entities) {
        return start(workload.experiment().orElseThrow(), Workload.MODEL_SEED);
    }
}
