package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.JvmLibrary;
import dev.colonnade.bench.compare.workload.Everyday;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;
import java.util.Optional;

/** Ashley, through component mappers and an indexed loop of its own over each family. */
public final class Ashley implements JvmLibrary {

    @Override
    public String name() {
        return "Ashley";
    }

    @Override
    public Optional<String> whyNot(Workload workload) {
        return switch (workload) {
            case ITERATE_CHURNED, DESPAWN_ORDERED, DESPAWN_RANDOM, DESPAWN_COMMANDS, DESPAWN_TAGGED ->
                Optional.of("Ashley searches and shifts a list for each despawn, so one run takes minutes.");
            case ITERATE_10M, FULL_GC -> Optional.of("Ten million Ashley entities do not fit the 4 GB heap.");
            default -> Optional.empty();
        };
    }

    @Override
    public Swarm swarm(int handles) {
        return new AshleySwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new AshleyGame(entities);
    }

    @Override
    public Everyday everyday() {
        return new AshleyEveryday();
    }
}
