package dev.colonnade.spark.sweep;

import dev.colonnade.core.CoreError;
import dev.colonnade.data.Output;
import dev.colonnade.spark.Sweep;
import dev.colonnade.spark.store.DirectoryStore;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plain form. Other threads do the runs, and the calling one keeps the journal and reports. */
public final class LocalSweep<P, R> {
    private static final int POLL_MILLIS = 100;

    private final Plan<P, R> plan;
    private final int threads;
    private final List<PlannedRun> runs;
    private final Reporter<P> reporter;
    private final Map<Long, Outcome.Finished> finished = new HashMap<>();
    private @Nullable Journal journal;

    private LocalSweep(Plan<P, R> plan, int threads, @Nullable Consumer<Sweep.Progress> listener) {
        this.plan = plan;
        this.threads = threads;
        runs = plan.runs();
        reporter = new Reporter<>(plan.simulator(), runs, listener);
    }

    public static <P, R> Sweep.Result<P, R> run(
            Plan<P, R> plan, int threads, @Nullable Consumer<Sweep.Progress> listener, @Nullable Path file) {
        var sweep = new LocalSweep<>(plan, threads, listener);
        try {
            return file == null ? sweep.finish() : sweep.finishInto(file);
        } catch (IOException e) {
            throw Journal.failure(String.valueOf(file), e);
        }
    }

    private Sweep.Result<P, R> finishInto(Path file) throws IOException {
        Journal.checkName(file.toString());
        if (Files.isDirectory(file)) {
            throw CoreError.IO_FAILED.because(file + " is a folder.", "Delete it, or name another file.");
        }
        Path folder = Files.createDirectories(file.resolveSibling(file.getFileName() + Journal.FOLDER_SUFFIX));
        var store = new DirectoryStore(folder);
        var saved = new Journal(store, plan.fingerprint(), "");
        for (String part : saved.parts()) {
            saved.read(part).forEach(run -> finished.put(run.seed(), run));
        }
        journal = saved;
        Sweep.Result<P, R> result = finish();
        write(result.runs(), file);
        if (result.failures().isEmpty()) {
            // So that a model which has been changed since never gets these results.
            for (String part : saved.parts()) {
                store.delete(part);
            }
            try {
                Files.delete(folder);
            } catch (DirectoryNotEmptyException _) {
                // What else is there is not ours.
            }
        }
        return result;
    }

    private Sweep.Result<P, R> finish() throws IOException {
        List<PlannedRun> pending =
                runs.stream().filter(run -> !finished.containsKey(run.seed())).toList();
        simulate(pending);
        List<Sweep.Run<P, R>> results = new ArrayList<>();
        long checksum = 0;
        for (PlannedRun run : runs) {
            Outcome.Finished outcome = finished.get(run.seed());
            if (outcome != null) {
                List<R> series = plan.simulator().results().decode(outcome.series());
                results.add(new Sweep.Run<>(plan.simulator().parametersOf(run), run.replicate(), run.seed(), series));
                checksum += outcome.hash();
            }
        }
        return new Sweep.Result<>(List.copyOf(results), reporter.failures(), runs.size() - pending.size(), checksum);
    }

    private void simulate(List<PlannedRun> pending) throws IOException {
        var queue = new LinkedBlockingQueue<Runnable>();
        var workers = new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                queue,
                Thread.ofPlatform().name("colonnade-sweep-", 0).factory());
        CompletionService<Outcome> outcomes = new ExecutorCompletionService<>(workers);
        try {
            int done = runs.size() - pending.size();
            reporter.progress(done);
            pending.forEach(run -> outcomes.submit(() -> plan.simulator().run(run, plan.snapshot())));
            while (done < runs.size()) {
                Future<Outcome> next = outcomes.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
                if (next != null) {
                    keep(next.resultNow());
                    reporter.progress(++done);
                }
                if (journal != null) {
                    journal.saveIfDue();
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The sweep was interrupted.");
        } finally {
            queue.clear();
            keepRunsUnderWay(workers, outcomes);
        }
    }

    /** Lets them end undisturbed, as a model might take an interrupt for its end and return half a result. */
    private void keepRunsUnderWay(ThreadPoolExecutor workers, CompletionService<Outcome> outcomes) throws IOException {
        boolean isInterrupted = Thread.interrupted();
        try {
            workers.close();
            for (var next = outcomes.poll();
                    next != null && !Thread.currentThread().isInterrupted();
                    next = outcomes.poll()) {
                keep(next.resultNow());
            }
            if (journal != null) {
                journal.save();
            }
        } finally {
            if (isInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void keep(Outcome outcome) {
        switch (outcome) {
            case Outcome.Failed run -> reporter.failed(run);
            case Outcome.Finished run -> {
                finished.put(run.seed(), run);
                if (journal != null) {
                    journal.add(run);
                }
            }
        }
    }

    private void write(List<Sweep.Run<P, R>> results, Path file) {
        Simulator<P, R> simulator = plan.simulator();
        List<Class<?>> types = List.of(
                simulator.parameters().type(),
                simulator.keyType(),
                simulator.results().type());
        Iterable<List<?>> rows = () -> results.stream().flatMap(this::rows).iterator();
        Output.to(file).write(types, rows);
    }

    private Stream<List<?>> rows(Sweep.Run<P, R> run) {
        return IntStream.range(0, run.series().size())
                .mapToObj(sample -> List.of(
                        run.parameters(),
                        plan.simulator().isSeries()
                                ? new Simulator.SampleKey(run.replicate(), run.seed(), sample)
                                : new Simulator.Key(run.replicate(), run.seed()),
                        run.series().get(sample)));
    }
}
