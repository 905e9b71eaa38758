package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.Effort;
import dev.colonnade.bench.compare.measure.Library;
import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.util.Optional;

/** EnTT, iterated through a view or through an owning group, in a process of its own. */
final class Entt implements Library {
    private final EnttDriver driver;
    private final String form;

    Entt(EnttDriver driver, String form) {
        this.driver = driver;
        this.form = form;
    }

    @Override
    public String name() {
        return "EnTT " + form;
    }

    @Override
    public String version() {
        return driver.version();
    }

    @Override
    public Optional<String> whyNot(Workload workload) {
        return workload == Workload.FULL_GC ? Optional.of("C++ has no garbage collector.") : driver.problem();
    }

    @Override
    public Workload formOf(Workload workload) {
        return workload == Workload.SPAWN_BULK ? workload : workload.plainForm();
    }

    @Override
    public double[] measure(Workload workload, Effort effort) throws IOException {
        // Compiled code needs only its caches and its allocator warmed, which one discarded sample does.
        var samples = driver.run(
                form,
                workload.id(),
                workload.entities(),
                "measure",
                1 + effort.samples() * effort.forks(),
                effort.sample().toMillis());
        return samples.lines().skip(1).mapToDouble(Double::parseDouble).toArray();
    }

    @Override
    public long checksum(Workload workload, int entities, int runs) throws IOException {
        return Long.parseLong(driver.run(form, workload.id(), entities, "check", runs));
    }
}
