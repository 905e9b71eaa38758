package dev.colonnade.spark.sweep;

import dev.colonnade.spark.Sweep;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the user of one try's progress and failures. */
public final class Reporter<P> {
    private static final Duration LINE_PERIOD = Duration.ofSeconds(5);

    private final Simulator<P, ?> simulator;
    private final List<PlannedRun> runs;
    private final Consumer<Sweep.Progress> listener;
    private final Map<Long, String> traces = new HashMap<>();
    private int reported = -1;
    private long printedAt = System.nanoTime();

    public Reporter(Simulator<P, ?> simulator, List<PlannedRun> runs, @Nullable Consumer<Sweep.Progress> listener) {
        this.simulator = simulator;
        this.runs = runs;
        this.listener = listener == null ? this::print : listener;
    }

    public void progress(int done) {
        if (done > reported) {
            reported = done;
            listener.accept(new Sweep.Progress(done, runs.size()));
        }
    }

    public void failed(Outcome.Failed run) {
        traces.put(run.seed(), run.trace());
    }

    /** Returns the failures and logs the first, so that a caller who ignores them still hears of the missing rows. */
    public List<Sweep.Failure<P>> failures() {
        List<Sweep.Failure<P>> failures = runs.stream()
                .filter(run -> traces.containsKey(run.seed()))
                .map(run -> new Sweep.Failure<>(
                        simulator.parametersOf(run), run.replicate(), run.seed(), traces.getOrDefault(run.seed(), "")))
                .toList();
        if (!failures.isEmpty()) {
            Sweep.Failure<P> first = failures.getFirst();
            System.getLogger(Sweep.class.getName())
                    .log(
                            Level.WARNING,
                            failures.size() + " of " + runs.size() + " runs failed. The first had " + first.parameters()
                                    + " and the seed " + first.seed() + ": " + first.trace());
        }
        return failures;
    }

    private void print(Sweep.Progress progress) {
        if (System.nanoTime() - printedAt >= LINE_PERIOD.toNanos()) {
            printedAt = System.nanoTime();
            System.err.printf(Locale.ROOT, "sweep: %,d of %,d runs%n", progress.done(), progress.total());
        }
    }
}
