package dev.colonnade.spark.cluster;

import dev.colonnade.core.CoreError;
import dev.colonnade.spark.Cluster;
import dev.colonnade.spark.SparkError;
import dev.colonnade.spark.Sweep;
import dev.colonnade.spark.cluster.SweepTasks.Batch;
import dev.colonnade.spark.cluster.SweepTasks.Contents;
import dev.colonnade.spark.store.HadoopStore;
import dev.colonnade.spark.sweep.Journal;
import dev.colonnade.spark.sweep.Outcome;
import dev.colonnade.spark.sweep.Plan;
import dev.colonnade.spark.sweep.PlannedRun;
import dev.colonnade.spark.sweep.Reporter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** A sweep's driver: it finds which runs the journal has, has the rest done, and has the journal written as Parquet. */
public final class SparkSweep<P> {
    /** Many more tasks than slots, so that runs of unequal length keep all busy to the end. */
    private static final int TASKS_PER_SLOT = 16;
    /** For executors that have not joined yet when the slots are counted. */
    private static final int LEAST_CLUSTER_TASKS = 256;

    private record Saved(String part, long hash) {}

    private final SparkSession session;
    private final JavaSparkContext spark;
    private final Plan<P, ?> plan;
    private final List<PlannedRun> runs;
    private final Reporter<P> reporter;
    private final HadoopStore results;
    private final SweepTasks tasks;
    private final Map<Long, Saved> saved = new HashMap<>();

    private SparkSweep(
            SparkSession session, Plan<P, ?> plan, @Nullable Consumer<Sweep.Progress> listener, String location)
            throws IOException {
        this.session = session;
        this.plan = plan;
        spark = JavaSparkContext.fromSparkContext(session.sparkContext());
        runs = plan.runs();
        reporter = new Reporter<>(plan.simulator(), runs, listener);
        results = HadoopStore.at(location, spark.hadoopConfiguration());
        var journal = new HadoopStore(results.folder().suffix(Journal.FOLDER_SUFFIX), results.settings());
        tasks = new SweepTasks(plan.simulator(), journal, plan.fingerprint());
    }

    public static <P> Cluster.Result<P> run(
            SparkSession session, Plan<P, ?> plan, @Nullable Consumer<Sweep.Progress> listener, String location) {
        Journal.checkName(location.replaceFirst("/$", ""));
        Parcel.checkSerializable(plan.simulator());
        try {
            return new SparkSweep<>(session, plan, listener, location).finish();
        } catch (IOException e) {
            throw Journal.failure(location, e);
        } catch (ExecutionException | SparkException e) {
            throw SparkError.JOB_FAILED.because(
                    "Spark gave up on the sweep: " + Jobs.reason(e), "Mend that, and run it again to go on.", e);
        }
    }

    private Cluster.Result<P> finish() throws IOException, ExecutionException, SparkException {
        checkFolders();
        index("");
        List<PlannedRun> pending =
                runs.stream().filter(run -> !saved.containsKey(run.seed())).toList();
        String prefix = UUID.randomUUID() + "-";
        simulate(pending, prefix);
        index(prefix);
        List<Sweep.Failure<P>> failures = reporter.failures();
        Map<String, Batch> byPart = new LinkedHashMap<>();
        long checksum = 0;
        int finished = 0;
        for (PlannedRun run : runs) {
            Saved found = saved.get(run.seed());
            if (found != null) {
                byPart.computeIfAbsent(found.part(), part -> new Batch(part, new ArrayList<>()))
                        .runs()
                        .add(run);
                checksum += found.hash();
                finished++;
            }
        }
        if (finished + failures.size() < runs.size()) {
            throw SparkError.JOB_FAILED.because(
                    "The driver does not see all that the executors wrote to "
                            + tasks.store().folder() + ".",
                    "Name a location in a file system that they share.");
        }
        Dataset<Row> rows = write(List.copyOf(byPart.values()));
        if (failures.isEmpty()) {
            deleteJournal();
        }
        return new Cluster.Result<>(rows, failures, runs.size() - pending.size(), checksum);
    }

    /** Refuses, before any work, to replace a folder that is not Spark's output, or to use one that cannot be made. */
    private void checkFolders() throws IOException {
        FileSystem files = results.files();
        if (files.exists(results.folder())
                && files.getFileStatus(results.folder()).isDirectory()) {
            for (String name : results.list()) {
                if (!name.matches("\\.?(part-.*\\.parquet|_SUCCESS)(\\.crc)?")) {
                    throw CoreError.IO_FAILED.because(
                            results.folder() + " holds " + name + ", which no sweep wrote.",
                            "Delete the folder, or name another.");
                }
            }
        }
        if (!files.mkdirs(tasks.store().folder())) {
            throw new IOException("Cannot create " + tasks.store().folder());
        }
    }

    private void index(String prefix) throws IOException, ExecutionException {
        SweepTasks work = tasks;
        List<String> parts = work.journal(prefix).parts();
        if (parts.isEmpty()) {
            return;
        }
        for (Contents contents : Jobs.collect(spread(parts).map(part -> new Parcel<>(work.contents(part))), () -> {})) {
            if (contents.refusal() != null) {
                throw contents.refusal();
            }
            contents.hashes().forEach((seed, hash) -> saved.put(seed, new Saved(contents.part(), hash)));
        }
    }

    private void simulate(List<PlannedRun> pending, String prefix) throws ExecutionException {
        int resumed = runs.size() - pending.size();
        reporter.progress(resumed);
        if (pending.isEmpty()) {
            return;
        }
        SweepTasks work = tasks;
        LongAccumulator done = spark.sc().longAccumulator();
        Broadcast<byte[]> snapshot = spark.broadcast(plan.snapshot());
        List<Parcel<Batch>> batches = deal(pending, prefix);
        JavaRDD<Parcel<List<Outcome.Failed>>> job = spark.parallelize(batches, batches.size())
                .map(parcel -> {
                    Batch batch = parcel.open();
                    List<Outcome.Failed> failures = work.simulate(batch, snapshot.value());
                    done.add(batch.runs().size());
                    return new Parcel<>(failures);
                });
        try {
            Jobs.collect(job, () -> reporter.progress(resumed + done.value().intValue()))
                    .forEach(failures -> failures.forEach(reporter::failed));
            reporter.progress(runs.size());
        } finally {
            snapshot.unpersist();
        }
    }

    /** Deals the runs out in turn, as neighbours in the plan tend to cost the same. */
    private List<Parcel<Batch>> deal(List<PlannedRun> pending, String prefix) {
        boolean areSlotsKnown = spark.isLocal() || spark.getConf().contains("spark.default.parallelism");
        int wanted = Math.max(TASKS_PER_SLOT * spark.defaultParallelism(), areSlotsKnown ? 1 : LEAST_CLUSTER_TASKS);
        int count = Math.min(pending.size(), wanted);
        List<Parcel<Batch>> batches = new ArrayList<>();
        for (int task = 0; task < count; task++) {
            List<PlannedRun> hand = new ArrayList<>();
            for (int i = task; i < pending.size(); i += count) {
                hand.add(pending.get(i));
            }
            batches.add(new Parcel<>(new Batch(prefix + task + "-", hand)));
        }
        return batches;
    }

    /** Writes a draft first, as Spark's overwriting starts by deleting what is there. */
    private Dataset<Row> write(List<Batch> parts) throws IOException, SparkException {
        SweepTasks work = tasks;
        JavaRDD<Row> rows = spread(parts.stream().map(Parcel::new).toList()).flatMap(part -> work.rows(part.open()));
        var draft = new Path(tasks.store().folder(), "draft");
        session.createDataFrame(rows, tasks.schema())
                .write()
                .mode(SaveMode.Overwrite)
                .parquet(draft.toString());
        FileSystem files = results.files();
        files.delete(results.folder(), true);
        if (files.exists(results.folder()) || !files.rename(draft, results.folder())) {
            throw new IOException("Cannot rename " + draft);
        }
        String literal = results.folder().toString().replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0");
        return session.read().schema(tasks.schema()).parquet(literal);
    }

    private void deleteJournal() throws IOException {
        for (String part : tasks.journal("").parts()) {
            tasks.store().delete(part);
        }
        if (tasks.store().list().isEmpty()) {
            results.files().delete(tasks.store().folder(), false);
        }
    }

    private <T> JavaRDD<T> spread(List<T> items) {
        return spark.parallelize(items, Math.clamp(items.size(), 1, spark.defaultParallelism()));
    }
}
