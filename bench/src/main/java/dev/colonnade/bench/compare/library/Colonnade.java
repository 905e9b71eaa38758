package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.JvmLibrary;
import dev.colonnade.bench.compare.workload.Everyday;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;

/** Colonnade as a first-time user writes it: records, plain lambdas and default settings. */
public final class Colonnade implements JvmLibrary {
    @Override
    public String name() {
        return "Colonnade";
    }

    @Override
    public Workload formOf(Workload workload) {
        return workload;
    }

    @Override
    public boolean takes(Workload workload) {
        return true;
    }

    @Override
    public Trial prepare(Workload workload, int entities) {
        int threads = workload == Workload.FLOCKING_AT_ONCE_2_THREADS ? 2 : 1;
        return workload.experiment()
                .<Trial>map(experiment -> new ColonnadeModel(experiment, Workload.MODEL_SEED, threads))
                .orElseGet(() -> JvmLibrary.super.prepare(workload, entities));
    }

    @Override
    public Swarm swarm(int handles) {
        return new ColonnadeSwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new ColonnadeGame(entities, threads, 1);
    }

    @Override
    public Trial repeatedGame(int entities, int copies) {
        return new ColonnadeGame(entities, 1, copies);
    }

    @Override
    public Everyday everyday() {
        return new ColonnadeEveryday();
    }
}
