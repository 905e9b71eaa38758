package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Script;
import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;
import dev.colonnade.bench.compare.workload.Worlds;

/** An ECS library on the JVM, whose worlds a {@link Script} takes through each workload. */
public interface JvmLibrary extends ForkedLibrary, Worlds {
    @Override
    default Trial prepare(Workload workload, int entities) {
        return Script.prepare(workload, this, entities);
    }
}
