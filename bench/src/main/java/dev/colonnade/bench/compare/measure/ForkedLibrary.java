package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.util.ResourceBundle;

/** A library that is measured in JVMs of its own. It needs a public constructor without parameters. */
public interface ForkedLibrary extends Library {
    /** Sets a workload up in a new world. An agent model has its own number of entities. */
    Trial prepare(Workload workload, int entities);

    /** Returns the version that the build wrote into {@code versions.properties}. */
    @Override
    default String version() {
        return ResourceBundle.getBundle("versions").getString(id());
    }

    @Override
    default double[] measure(Workload workload, Effort effort) throws IOException {
        return workload.kind() == Workload.Kind.LAUNCH
                ? Launch.measure(this, workload, effort)
                : effort.sampleForks(() -> JmhFork.measure(this, workload, effort));
    }

    @Override
    default long checksum(Workload workload, int entities, int runs) {
        try (var trial = prepare(workload, entities)) {
            for (int run = 0; run < runs; run++) {
                trial.run();
            }
            return trial.checksum();
        }
    }
}
