package dev.colonnade.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.data.Input;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.spark.Cluster;
import dev.colonnade.spark.ShardResult;
import dev.colonnade.spark.ShardedModel;
import dev.colonnade.spark.Shards;
import dev.colonnade.spark.SparkError;
import dev.colonnade.spark.Sweep;
import dev.colonnade.spark.cluster.SparkShards;
import dev.colonnade.spark.shard.ShardJob;
import dev.colonnade.spark.shard.ShardRun;
import dev.colonnade.spark.store.SnapshotStore;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on two executors with two slots each. They are processes that this one starts, and get Colonnade as jars. */
@Tag("spark")
class ClusterTest {
    record Size(int size) {}

    record Walker(double x) {}

    /** Holds a run just before its set of step 30 is whole, until an executor has been killed. */
    record HeldStore(SnapshotStore store, String flags) implements SnapshotStore {
        @Override
        public OutputStream create(String name) throws IOException {
            if (name.endsWith("30.set") && !Files.exists(Path.of(flags, "killed"))) {
                Files.createFile(Path.of(flags, "held"));
                await(() -> TaskContext.get().isInterrupted());
                throw new IOException("Spark has ended this try");
            }
            return store.create(name);
        }

        @Override
        public InputStream open(String name) throws IOException {
            return store.open(name);
        }

        @Override
        public List<String> list() throws IOException {
            return store.list();
        }

        @Override
        public void delete(String name) throws IOException {
            store.delete(name);
        }
    }

    record StallsPastTheFirstShard(ShardedModel model) implements ShardedModel {
        @Override
        public double halo() {
            return model.halo();
        }

        @Override
        public void install(Schedule schedule) {
            model.install(schedule);
        }

        @Override
        public void populate(World world, DoublePredicate isHere) {
            await(() -> isHere.test(0) || TaskContext.get().isInterrupted());
        }
    }

    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private static SparkSession spark;
    private static Cluster cluster;

    @TempDir
    Path folder;

    @BeforeAll
    static void startExecutors() throws IOException {
        assertThat(System.getenv("SPARK_LOCAL_IP")).as("set by mvn -Pspark").isEqualTo("127.0.0.1");
        Path home = Path.of(System.getenv("SPARK_HOME"));
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.writeString(home.resolve("RELEASE"), "");
        for (File stale : jars.toFile().listFiles()) {
            Files.delete(stale.toPath());
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (jar.toFile().getName().matches("(?!colonnade|eclipse-collections|duckdb).*\\.jar")) {
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar.toAbsolutePath());
            }
        }
        // A sweep then has 16 tasks, and its runs 0 and 16 share one.
        System.setProperty("spark.default.parallelism", "1");
        System.setProperty("spark.scheduler.barrier.maxConcurrentTasksCheck.interval", "1s");
        System.setProperty("spark.scheduler.barrier.maxConcurrentTasksCheck.maxFailures", "120");
        spark = Sessions.start("local-cluster[2,2,1024]", 0);
        cluster = Cluster.of(spark);
    }

    @AfterAll
    static void stopExecutors() {
        spark.stop();
    }

    @Test
    void aSweepSurvivesAKilledExecutorAndRepeatsNoSavedRun() throws Exception {
        String starts = Files.createDirectory(folder.resolve("starts")).toString();
        long driver = ProcessHandle.current().pid();
        var sweep = Sweep.of(Size.class, Walker.class, (size, seed) -> {
                    long process = ProcessHandle.current().pid();
                    if (process != driver) {
                        Files.createFile(Path.of(starts, size.size() + "-" + process));
                        // The run under way at the kill is held until then. The one before it in its task is long
                        // enough to be saved.
                        Thread.sleep(size.size() == 0 ? 600 : 0);
                        await(() -> size.size() != 16 || Files.exists(Path.of(starts, "killed")));
                    }
                    return walk(seed, size.size() % 7);
                })
                .over(sizes(20));
        var running = CompletableFuture.supplyAsync(
                () -> cluster.run(sweep, folder + "/walks.parquet"), Thread::startVirtualThread);
        await(() -> running.isDone() || !startsOf(starts, 16).isEmpty());
        kill(startsOf(starts, 16).getFirst());
        Files.createFile(Path.of(starts, "killed"));

        var result = running.get();
        assertThat(result.failures()).isEmpty();
        assertThat(result.checksum()).isEqualTo(sweep.run().checksum());
        assertThat(result.rows().count()).isEqualTo(20);
        assertThat(startsOf(starts, 16)).hasSize(2);
        assertThat(startsOf(starts, 0)).hasSize(1);
    }

    @Test
    void shardsGoOnFromTheirLastSetAfterAKilledExecutor() throws Exception {
        String starts = Files.createDirectory(folder.resolve("starts")).toString();
        Shards flock = Shards.of(new BreedingFlock(3000)).steps(40);
        var saving = new ShardRun(new BreedingFlock(3000), 0, 40, 10, 1);
        ShardJob job = (exchange, store) -> {
            Files.write(
                    Path.of(
                            starts,
                            exchange.shard() + "-" + ProcessHandle.current().pid()),
                    new byte[0]);
            return saving.run(exchange, new HeldStore(store, starts));
        };
        var running = CompletableFuture.supplyAsync(
                () -> SparkShards.run(spark, job, 3, folder + "/sets", TIMEOUT), Thread::startVirtualThread);
        await(() -> running.isDone() || Files.exists(Path.of(starts, "held")));
        assertThat(IntStream.range(0, 3)
                        .mapToObj(shard -> startsOf(starts, shard).getFirst())
                        .distinct())
                .hasSize(2);
        kill(startsOf(starts, 1).getFirst());
        Files.createFile(Path.of(starts, "killed"));

        ShardResult result = running.get();
        ShardResult whole = flock.runWhole();
        assertThat(result.firstStep()).isEqualTo(20);
        assertThat(result.checksum()).isEqualTo(whole.checksum());
        assertThat(result.entities()).isEqualTo(whole.entities());
        assertThat(cluster.run(flock, 2).checksum()).as("undisturbed").isEqualTo(whole.checksum());
    }

    @Test
    void sparkFinishesWhatThePlainFormBeganAndWritesTheSameRows() throws IOException {
        record Sample(Walker walker, DayOfWeek day, List<String> words, Integer absent, byte tiny, float real) {}
        record Line(
                int size,
                int replicate,
                long seed,
                int sample,
                Walker walker,
                DayOfWeek day,
                List<String> words,
                Integer absent,
                byte tiny,
                float real) {}
        Snapshot warm;
        long handle;
        try (var world = World.create();
                var schedule = walking(world)) {
            handle = world.spawn(new Walker(0)).toLong();
            schedule.step(10);
            warm = Snapshot.of(world);
        }
        Path broken = folder.resolve("broken");
        String flag = broken.toString();
        var sweep = Sweep.ofSeries(Size.class, Sample.class, warm, (size, start) -> {
                    if (size.size() == 4 || (size.size() > 1 && Files.exists(Path.of(flag)))) {
                        throw new IllegalStateException("broken");
                    }
                    try (var world = World.create();
                            var schedule = walking(world)) {
                        start.restore(world);
                        return IntStream.range(0, size.size())
                                .mapToObj(day -> {
                                    schedule.step(1);
                                    Walker walker = world.get(Entity.fromLong(handle), Walker.class);
                                    return new Sample(
                                            walker, DayOfWeek.of(day + 1), List.of("é", ""), null, (byte) -1, 0.1f);
                                })
                                .toList();
                    }
                })
                .over(sizes(5))
                .replicates(2);
        Path plain = folder.resolve("plain.parquet");
        var expected = sweep.run(plain);
        Path shared = folder.resolve("both [forms].parquet");
        Files.createFile(broken);
        sweep.run(shared);
        Files.delete(broken);

        assertRefused(SparkError.OTHER_SWEEP, "seed", () -> cluster.run(sweep.seed(1), shared.toString()));
        var result = cluster.run(sweep, shared.toString());
        assertThat(result.resumed()).isEqualTo(4);
        assertThat(result.checksum()).isEqualTo(expected.checksum());
        assertThat(result.failures())
                .hasSize(2)
                .allMatch(run -> run.parameters().size() == 4 && run.trace().contains("broken"));
        var plainRows = spark.read().parquet(plain.toString());
        assertThat(result.rows().schema()).isEqualTo(plainRows.schema());
        assertThat(result.rows().collectAsList()).hasSize(12).hasSameElementsAs(plainRows.collectAsList());
        assertThat(Input.of(shared).read(Line.class))
                .hasSameElementsAs(Input.of(plain).read(Line.class));
    }

    @Test
    void kernelsLiftOnExecutors() {
        record Explanation(long process, String text) {}
        var sweep = Sweep.of(Size.class, Explanation.class, (_, _) -> {
            try (var world = World.create();
                    var schedule = walking(world)) {
                world.spawnMany(100_000, Walker.class, Walker::new);
                await(() -> {
                    schedule.step(100);
                    return !schedule.explain().contains("until");
                });
                return new Explanation(ProcessHandle.current().pid(), schedule.explain());
            }
        });
        var row = cluster.run(sweep.over(sizes(1)), folder + "/lifted.parquet")
                .rows()
                .first();
        assertThat(row.<Long>getAs("process"))
                .isNotEqualTo(ProcessHandle.current().pid());
        assertThat(row.<String>getAs("text")).contains("SIMD").doesNotContain("not lifted", "scalar");
        assertThat(folder.toFile().list()).containsExactly("lifted.parquet");
    }

    @Test
    void aShardsOwnFailureIsReportedOnceAndNotItsPeersLoss() {
        String tries = folder.toString();
        ShardJob job = (exchange, _) -> {
            if (exchange.shard() == 2) {
                Files.createTempFile(Path.of(tries), "try", "");
                throw CoreError.INVALID_VALUE.because("A bird flew too far.", "Widen the halo.");
            }
            exchange.receive(exchange.shard() + 1);
            return new ShardResult(0, 0, 0, 0, 0);
        };
        assertRefused(CoreError.INVALID_VALUE, "flew too far", () -> SparkShards.run(spark, job, 3, null, TIMEOUT));
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void aStalledShardEndsTheJobWithItsNumber() {
        Shards stalled = Shards.of(new StallsPastTheFirstShard(new BreedingFlock(100)));
        assertRefused(
                SparkError.SHARD_STALLED,
                "Shard 0 has waited 2.0 s for shard 1.",
                () -> cluster.timeout(Duration.ofSeconds(2)).run(stalled, 2));
    }

    @Test
    void whatCannotWorkIsRefusedBeforeAnyTask() throws IOException {
        Path captured = folder;
        var unsendable = Sweep.of(Size.class, Walker.class, (_, _) -> new Walker(captured.getNameCount()))
                .over(sizes(1));
        assertRefused(SparkError.NOT_SERIALIZABLE, "Path", () -> cluster.run(unsendable, folder + "/a.parquet"));
        Path notes = Files.writeString(
                Files.createDirectory(folder.resolve("b.parquet")).resolve("notes.txt"), "mine");
        var sweep = Sweep.of(Size.class, Walker.class, (_, _) -> new Walker(0)).over(sizes(1));
        assertRefused(CoreError.IO_FAILED, "notes.txt", () -> cluster.run(sweep, folder + "/b.parquet"));
        assertThat(notes).hasContent("mine");
    }

    private static List<Size> sizes(int count) {
        return IntStream.range(0, count).mapToObj(Size::new).toList();
    }

    private static Schedule walking(World world) {
        var schedule = Schedule.builder(world).threads(1).build();
        schedule.system("walk").update(Walker.class, (walker, tick) -> new Walker(walker.x() + tick.randomDouble()));
        return schedule;
    }

    private static Walker walk(long seed, int steps) {
        try (var world = World.builder().seed(seed).build();
                var schedule = walking(world)) {
            Entity walker = world.spawn(new Walker(0));
            schedule.step(steps + 1);
            return world.get(walker, Walker.class);
        }
    }

    /** Returns the processes that have left a file to say that they started a run or a shard. */
    private static List<Long> startsOf(String folder, int number) {
        return List.of(Objects.requireNonNull(new File(folder).list())).stream()
                .filter(name -> name.startsWith(number + "-"))
                .map(name -> Long.valueOf(name.substring(name.indexOf('-') + 1)))
                .toList();
    }

    /** Kills an executor without warning, and only if this process started it. */
    private static void kill(long process) {
        ProcessHandle executor = ProcessHandle.current()
                .children()
                .filter(child -> child.pid() == process)
                .findAny()
                .orElseThrow();
        assertThat(executor.destroyForcibly()).isTrue();
        await(() -> !executor.isAlive());
    }

    private static void await(Callable<Boolean> condition) {
        long end = System.nanoTime() + Duration.ofMinutes(3).toNanos();
        try {
            while (!condition.call()) {
                if (System.nanoTime() - end > 0) {
                    throw new AssertionError("Waited three minutes in vain");
                }
                Thread.sleep(10);
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static void assertRefused(ErrorCode code, String text, ThrowingCallable call) {
        assertThatExceptionOfType(ColonnadeException.class)
                .isThrownBy(call)
                .withMessageContaining(text)
                .matches(refusal -> refusal.code().equals(code));
    }
}
