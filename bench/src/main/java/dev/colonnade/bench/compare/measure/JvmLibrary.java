package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Script;
import dev.colonnade.bench.compare.workload.Workload;
import dev.colonnade.bench.compare.workload.Worlds;
import java.io.IOException;
import java.util.ResourceBundle;

/** A library that is measured under JMH. It needs a public constructor without parameters. */
public interface JvmLibrary extends Library, Worlds {
    /** Returns the version that the build wrote into {@code versions.properties}. */
    @Override
    default String version() {
        return ResourceBundle.getBundle("versions").getString(id());
    }

    @Override
    default double[] measure(Workload workload, Effort effort) throws IOException {
        return JmhFork.measure(this, workload, effort);
    }

    @Override
    default long checksum(Workload workload, int entities, int runs) {
        try (var trial = Script.prepare(workload, this, entities)) {
            for (int run = 0; run < runs; run++) {
                trial.run();
            }
            return trial.checksum();
        }
    }
}
