package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.Effort;
import dev.colonnade.bench.compare.measure.Launch;
import dev.colonnade.bench.compare.measure.Library;
import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.util.Optional;

/** EnTT, iterated through a view, an owning group or that group's raw pages, in a process of its own. */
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
    public String rival() {
        return "best EnTT";
    }

    @Override
    public String version() {
        return driver.version();
    }

    @Override
    public Optional<String> whyNot(Workload workload) {
        if (workload == Workload.FULL_GC) {
            return Optional.of("C++ has no garbage collector.");
        }
        if (form.equals("raw") && !iterates(workload)) {
            return Optional.of(
                    "Raw pages are a way to iterate a group. This row iterates nothing, so see the group's figure.");
        }
        return driver.problem();
    }

    private static boolean iterates(Workload workload) {
        return switch (workload.plainForm()) {
            case ADD_REMOVE_COLUMNS, READ_FIELD, READ_RECORD, MEMORY -> false;
            default -> workload.kind() != Workload.Kind.FRESH;
        };
    }

    @Override
    public Workload formOf(Workload workload) {
        return workload == Workload.SPAWN_BULK ? workload : workload.plainForm();
    }

    @Override
    public double[] measure(Workload workload, Effort effort) throws IOException {
        if (workload.kind() == Workload.Kind.LAUNCH) {
            return Launch.measure(
                    workload, effort, frames -> driver.run(form, workload.id(), workload.entities(), "launch", frames));
        }
        // Compiled code needs only its caches and its allocator warmed, which one discarded sample does.
        return effort.sampleForks(() -> driver.run(
                        form,
                        workload.id(),
                        workload.entities(),
                        "measure",
                        1 + effort.samples(),
                        effort.sample().toMillis())
                .lines()
                .skip(1)
                .mapToDouble(Double::parseDouble)
                .toArray());
    }

    @Override
    public long checksum(Workload workload, int entities, int runs) throws IOException {
        return Long.parseLong(driver.run(form, workload.id(), entities, "check", runs));
    }
}
