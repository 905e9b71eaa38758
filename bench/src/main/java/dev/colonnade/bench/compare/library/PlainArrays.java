package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.JvmLibrary;
import dev.colonnade.bench.compare.workload.Everyday;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;
import java.util.Optional;

/** No library: one array for each field, and an index for a handle. It shows what the storage alone allows. */
public final class PlainArrays implements JvmLibrary {
    static final String NO_ENTITIES = "Plain arrays have no entities to create, change or destroy.";

    @Override
    public String name() {
        return "float[]";
    }

    @Override
    public String id() {
        return "arrays";
    }

    @Override
    public String rival() {
        return name();
    }

    @Override
    public String version() {
        return "one array for each field";
    }

    @Override
    public Optional<String> whyNot(Workload workload) {
        return switch (workload.plainForm()) {
            case ITERATE_CHURNED,
                    ITERATE_ARCHETYPES,
                    SPAWN_SINGLY,
                    SPAWN_FIVE,
                    DESPAWN_ORDERED,
                    DESPAWN_RANDOM,
                    DESPAWN_TAGGED,
                    ADD_REMOVE_COLUMNS -> Optional.of(NO_ENTITIES);
            default -> Optional.empty();
        };
    }

    @Override
    public Swarm swarm(int handles) {
        return new ArraySwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new ArrayGame(entities);
    }

    @Override
    public Everyday everyday() {
        return new ArrayEveryday();
    }
}
