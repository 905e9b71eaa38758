package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.JvmLibrary;
import dev.colonnade.bench.compare.workload.Everyday;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.colonnade.bench.compare.workload.Trial;

/**
 * Artemis-odb, through archetypes, mappers and a loop of its own over each subscription's ids. That is the loop which
 * its optional bytecode weaver would put in place of {@code IteratingSystem}'s shared one.
 */
public final class Artemis implements JvmLibrary {
    @Override
    public String name() {
        return "Artemis";
    }

    @Override
    public Swarm swarm(int handles) {
        return new ArtemisSwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new ArtemisGame(entities);
    }

    @Override
    public Everyday everyday() {
        return new ArtemisEveryday();
    }
}
