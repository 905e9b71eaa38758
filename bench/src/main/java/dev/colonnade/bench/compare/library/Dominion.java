package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.JvmLibrary;
import dev.colonnade.bench.compare.workload.Everyday;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;

/** Dominion, through prepared compositions and {@code findCompositionsWith}, which does not load the entities. */
public final class Dominion implements JvmLibrary {
    @Override
    public String name() {
        return "Dominion";
    }

    @Override
    public Workload formOf(Workload workload) {
        return workload == Workload.GAME_2_THREADS ? workload : workload.plainForm();
    }

    @Override
    public Swarm swarm(int handles) {
        return new DominionSwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new DominionGame(entities, threads);
    }

    @Override
    public Everyday everyday() {
        return new DominionEveryday();
    }
}
