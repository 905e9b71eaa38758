package dev.colonnade.spark;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.spark.sweep.LocalSweep;
import dev.colonnade.spark.sweep.Plan;
import dev.colonnade.spark.sweep.Simulator;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a model for many parameters and replicates: here with {@link #run()}, which needs no Spark, or on a {@link Cluster}.
 * It is an immutable value, so each setting returns a new one.
 *
 * <p>A run's seed derives from the sweep's seed, the values of its parameters and its replicate. So its result does not
 * depend on the other runs, on where it ran, or on how often it was tried.
 *
 * @param <P> the record of parameters
 * @param <R> the record of a result, or of one sample of a series
 */
public final class Sweep<P, R> {
    /** One run. Several threads call it at once. For Spark, what it captures must be serialisable. */
    @FunctionalInterface
    public interface Model<P, T> extends Serializable {
        /** Returns a result that depends on nothing but the arguments. */
        T run(P parameters, long seed) throws Exception;
    }

    /** A {@link Model} that goes on from a snapshot. */
    @FunctionalInterface
    public interface WarmModel<P, T> extends Serializable {
        /** Builds its world and schedule, calls {@link Start#restore}, and goes on from there. */
        T run(P parameters, Start start) throws Exception;
    }

    /** Where a run of a {@link WarmModel} starts. */
    public interface Start {
        /** Returns the run's seed. */
        long seed();

        /** {@linkplain Snapshot#restore Restores} the sweep's snapshot, and then gives the world the run's seed. */
        void restore(World world);
    }

    /** A finished run. Replicates count from 0. The series of a model that returns one record is that record alone. */
    public record Run<P, R>(P parameters, int replicate, long seed, List<R> series) {
        /** Returns the model's result, or the last sample of its series. */
        public R result() {
            return series.getLast();
        }
    }

    /** A run that threw, with the start of its stack trace. Calling the model with these arguments repeats it. */
    public record Failure<P>(P parameters, int replicate, long seed, String trace) {}

    /** How many runs have finished or failed, including those that an earlier try finished. */
    public record Progress(int done, int total) {}

    /**
     * How a sweep ended.
     *
     * @param runs the finished runs, in the order of the parameters and then of the replicates
     * @param failures the others, in that order
     * @param resumed how many of the runs an earlier try had finished
     * @param checksum a hash of the finished runs, whatever their order and wherever they ran
     */
    public record Result<P, R>(List<Run<P, R>> runs, List<Failure<P>> failures, int resumed, long checksum) {}

    final Plan<P, R> plan;
    final @Nullable Consumer<Progress> listener;
    private final int threads;

    private Sweep(Plan<P, R> plan, @Nullable Consumer<Progress> listener, int threads) {
        this.plan = plan;
        this.listener = listener;
        this.threads = threads;
    }

    /**
     * Makes a sweep of a model that returns one record.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if a field is not a number, a boolean, a string, an
     *     enum, or an array or a list of those, or if two columns would have one name
     */
    public static <P, R> Sweep<P, R> of(Class<P> parameters, Class<R> result, Model<P, R> model) {
        Objects.requireNonNull(model, "model");
        return create(
                parameters, result, false, null, (p, start) -> Collections.singletonList(model.run(p, start.seed())));
    }

    /** Makes a sweep whose runs all go on from one snapshot, which is copied to the heap without its migrations. */
    public static <P, R> Sweep<P, R> of(
            Class<P> parameters, Class<R> result, Snapshot snapshot, WarmModel<P, R> model) {
        Objects.requireNonNull(model, "model");
        Objects.requireNonNull(snapshot, "snapshot");
        return create(
                parameters, result, false, snapshot, (p, start) -> Collections.singletonList(model.run(p, start)));
    }

    /** Makes a sweep of a model that returns a series of records, such as one for each step. */
    public static <P, R> Sweep<P, R> ofSeries(Class<P> parameters, Class<R> sample, Model<P, List<R>> model) {
        Objects.requireNonNull(model, "model");
        return create(parameters, sample, true, null, (p, start) -> model.run(p, start.seed()));
    }

    /** Makes a sweep of series that all go on from one snapshot. */
    public static <P, R> Sweep<P, R> ofSeries(
            Class<P> parameters, Class<R> sample, Snapshot snapshot, WarmModel<P, List<R>> model) {
        Objects.requireNonNull(model, "model");
        return create(parameters, sample, true, Objects.requireNonNull(snapshot, "snapshot"), model);
    }

    private static <P, R> Sweep<P, R> create(
            Class<P> parameters,
            Class<R> result,
            boolean isSeries,
            @Nullable Snapshot snapshot,
            WarmModel<P, List<R>> model) {
        var plan = Plan.of(Simulator.of(parameters, result, isSeries, model), snapshot);
        return new Sweep<>(plan, null, Runtime.getRuntime().availableProcessors());
    }

    /** Gives the parameters: any list, or one from {@link Parameters}. Equal ones run once. */
    public Sweep<P, R> over(List<? extends P> parameters) {
        return new Sweep<>(plan.over(parameters), listener, threads);
    }

    /** Runs each set of parameters so many times, by default once. A sweep has at most ten million runs. */
    public Sweep<P, R> replicates(int count) {
        return new Sweep<>(plan.replicated(count), listener, threads);
    }

    /** Changes the seed from which those of the runs derive. It is 0 by default. */
    public Sweep<P, R> seed(long seed) {
        return new Sweep<>(plan.seeded(seed), listener, threads);
    }

    /** Says how many runs {@link #run()} does at a time. By default it is the number of processors. */
    public Sweep<P, R> threads(int count) {
        if (count < 1) {
            throw CoreError.INVALID_ARGUMENT.because("A sweep cannot run on " + count + " threads.", "Give 1 or more.");
        }
        return new Sweep<>(plan, listener, count);
    }

    /** Tells a listener the progress, on the calling thread, in place of a line on standard error every few seconds. */
    public Sweep<P, R> onProgress(Consumer<Progress> listener) {
        return new Sweep<>(plan, Objects.requireNonNull(listener, "listener"), threads);
    }

    /**
     * Runs the sweep on this machine. A run that throws is logged and listed in the result, and the others go on.
     *
     * @throws CancellationException if this thread is interrupted, once the runs under way have ended
     */
    public Result<P, R> run() {
        return LocalSweep.run(plan, threads, listener, null);
    }

    /**
     * As {@link #run()}, and writes a Parquet file, which it replaces. Until every run has succeeded, the finished ones are
     * kept in a folder with the file's name and {@code .runs}, and a later call does only the rest.
     *
     * @throws ColonnadeException {@link SparkError#OTHER_SWEEP}, or {@link CoreError#IO_FAILED}
     */
    public Result<P, R> run(Path file) {
        return LocalSweep.run(plan, threads, listener, Objects.requireNonNull(file, "file"));
    }
}
