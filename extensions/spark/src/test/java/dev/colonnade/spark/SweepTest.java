package dev.colonnade.spark;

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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
    record Size(int size) {}

    record Draw(long draw) {}

    record Line(int size, int replicate, long seed, long draw) {}

    record Walker(double x) {}

    @TempDir
    Path folder;

    private final Queue<Long> started = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean isBroken = new AtomicBoolean();
    private final Sweep<Size, Draw> sweep = Sweep.of(Size.class, Draw.class, (size, seed) -> {
                started.add(seed);
                if (isBroken.get() && size.size() == 2) {
                    throw new IOException("no twos");
                }
                return new Draw(seed + size.size());
            })
            .over(sizes(4))
            .replicates(3);

    private static List<Size> sizes(int count) {
        return IntStream.range(0, count).mapToObj(Size::new).toList();
    }

    static void assertRefused(ErrorCode code, String text, ThrowingCallable call) {
        assertThatExceptionOfType(ColonnadeException.class)
                .isThrownBy(call)
                .withMessageContaining(text)
                .matches(refusal -> refusal.code() == code);
    }

    @Test
    void aRunDependsOnItsParametersAndReplicateAlone() {
        var whole = sweep.threads(1).run();
        assertThat(whole.runs()).extracting(Sweep.Run::seed).hasSize(12).doesNotHaveDuplicates();
        assertThat(sweep.threads(5).run()).isEqualTo(whole);
        assertThat(sweep.over(sizes(4).reversed()).run().checksum()).isEqualTo(whole.checksum());
        assertThat(sweep.over(List.of(new Size(3), new Size(3)))
                        .replicates(2)
                        .run()
                        .runs())
                .isEqualTo(whole.runs().subList(9, 11));
        assertThat(sweep.seed(1).run().runs()).doesNotContainAnyElementsOf(whole.runs());
    }

    /** The value is the first eight bytes of the SHA-256 of the seed, the replicate and the encoded record. */
    @Test
    void seedsAreTheSameInEveryVersion() {
        assertThat(sweep.seed(7).run().runs().get(4).seed()).isEqualTo(2580796151358478194L);
    }

    @Test
    void theChecksumSeesEveryResult() {
        var other = Sweep.of(Size.class, Draw.class, (size, seed) -> new Draw(seed + Math.min(size.size(), 2)));
        assertThat(other.over(sizes(4)).replicates(3).run().checksum())
                .isNotEqualTo(sweep.run().checksum());
    }

    @Test
    void progressCountsEveryRunOnTheCallingThread() {
        List<Integer> done = new ArrayList<>();
        Thread caller = Thread.currentThread();
        sweep.onProgress(progress -> {
                    assertThat(Thread.currentThread()).isSameAs(caller);
                    assertThat(progress.total()).isEqualTo(12);
                    done.add(progress.done());
                })
                .run();
        assertThat(done).isEqualTo(IntStream.rangeClosed(0, 12).boxed().toList());
    }

    @Test
    void failedRunsAreListedAndAloneRunAgain() {
        Path file = folder.resolve("my results.parquet");
        var expected = sweep.run();
        isBroken.set(true);
        var first = sweep.run(file);
        assertThat(first.failures()).hasSize(3).allSatisfy(failure -> {
            assertThat(failure.parameters()).isEqualTo(new Size(2));
            assertThat(failure.trace()).contains("no twos", "SweepTest");
        });
        assertThat(Input.of(file).read(Line.class)).hasSize(9);

        assertRefused(SparkError.OTHER_SWEEP, ".runs", () -> sweep.seed(1).run(file));

        isBroken.set(false);
        started.clear();
        var second = sweep.run(file);
        assertThat(started)
                .containsExactlyInAnyOrderElementsOf(
                        first.failures().stream().map(Sweep.Failure::seed).toList());
        assertThat(second).isEqualTo(new Sweep.Result<>(expected.runs(), List.of(), 9, expected.checksum()));
        assertThat(Input.of(file).read(Line.class))
                .isEqualTo(expected.runs().stream()
                        .map(run -> new Line(
                                run.parameters().size(),
                                run.replicate(),
                                run.seed(),
                                run.result().draw()))
                        .toList());
        assertThat(folder.toFile().list()).containsExactly("my results.parquet");
        assertThat(sweep.run(file).resumed())
                .as("a finished sweep leaves nothing stale")
                .isZero();
    }

    @Test
    void anInterruptedSweepRepeatsNoRun() {
        Path file = folder.resolve("results.parquet");
        var many = sweep.over(sizes(500));
        assertThatExceptionOfType(CancellationException.class)
                .isThrownBy(() -> many.onProgress(progress -> {
                            if (progress.done() == 5) {
                                Thread.currentThread().interrupt();
                            }
                        })
                        .run(file));
        assertThat(Thread.interrupted()).isTrue();
        var result = many.run(file);
        assertThat(result.resumed()).isGreaterThanOrEqualTo(5);
        assertThat(List.copyOf(started).stream().distinct().count())
                .isEqualTo(started.size())
                .isEqualTo(1500);
        assertThat(result.checksum()).isEqualTo(many.run().checksum());
    }

    @Test
    void runsWhoseSavingWasCutOffAreDoneAgain() throws IOException {
        Path file = folder.resolve("results.parquet");
        isBroken.set(true);
        sweep.run(file);
        Path journal = folder.resolve("results.parquet.runs");
        try (var parts = Files.list(journal)) {
            for (Path part : parts.toList()) {
                byte[] bytes = Files.readAllBytes(part);
                Files.write(part, Arrays.copyOf(bytes, bytes.length - 1));
            }
        }
        Files.createFile(journal.resolve("empty.part"));
        isBroken.set(false);
        assertThat(sweep.run(file)).isEqualTo(sweep.run());
    }

    @Test
    void aSeriesKeepsEveryKindOfFieldAndMayBeEmpty() {
        record Sample(
                boolean flag,
                byte tiny,
                short small,
                float real,
                Integer absent,
                String text,
                DayOfWeek day,
                List<String> words,
                Walker walker) {}
        record Numbered(int size, int sample) {}
        var sample = new Sample(
                true, (byte) -1, (short) 300, 0.1f, null, "é'😀", DayOfWeek.FRIDAY, List.of("a", ""), new Walker(-0.0));
        Path file = folder.resolve("series.parquet");
        var result = Sweep.ofSeries(Size.class, Sample.class, (size, _) -> Collections.nCopies(size.size(), sample))
                .over(sizes(3))
                .run(file);
        assertThat(result.runs())
                .extracting(Sweep.Run::series)
                .containsExactly(List.of(), List.of(sample), List.of(sample, sample));
        assertThat(Input.of(file).read(Sample.class)).containsExactly(sample, sample, sample);
        assertThat(Input.of(file).read(Numbered.class))
                .containsExactly(new Numbered(1, 0), new Numbered(2, 0), new Numbered(2, 1));
    }

    @Test
    void aResultThatCannotBeKeptFailsOnlyItsRun() {
        record Text(String text) {}
        var result = Sweep.of(Size.class, Text.class, (size, _) -> switch (size.size()) {
                    case 0 -> null;
                    case 1 -> new Text("\ud83d");
                    case 2 -> throw new StackOverflowError();
                    default -> new Text("fine");
                })
                .over(sizes(4))
                .run();
        assertThat(result.failures()).hasSize(3);
        assertThat(result.runs()).extracting(Sweep.Run::result).containsExactly(new Text("fine"));
    }

    @Test
    void replicatesShareTheirWarmUpAndThenDiffer() {
        Snapshot warm;
        Entity walker;
        double start;
        try (var world = World.create();
                var schedule = walk(world)) {
            walker = world.spawn(new Walker(0));
            schedule.step(50);
            warm = Snapshot.of(world);
            start = world.get(walker, Walker.class).x();
        }
        var runs = Sweep.ofSeries(Size.class, Walker.class, warm, (_, from) -> {
                    try (var world = World.create();
                            var schedule = walk(world)) {
                        from.restore(world);
                        Walker before = world.get(walker, Walker.class);
                        schedule.step(1);
                        return List.of(before, world.get(walker, Walker.class));
                    }
                })
                .over(sizes(1))
                .replicates(3)
                .run()
                .runs();
        assertThat(runs).hasSize(3).allMatch(run -> run.series().getFirst().x() == start);
        assertThat(runs).extracting(Sweep.Run::result).doesNotHaveDuplicates();
    }

    @Test
    void whatCannotWorkIsRefusedBeforeAnyRun() {
        record Seeded(long seed) {}
        record Target(Entity target) {}
        assertRefused(CoreError.INVALID_ARGUMENT, "'seed'", () -> Sweep.of(Seeded.class, Draw.class, (_, _) -> null));
        assertRefused(CoreError.INVALID_ARGUMENT, "target", () -> Sweep.of(Size.class, Target.class, (_, _) -> null));
        assertRefused(
                CoreError.INVALID_ARGUMENT, "not a record", () -> Sweep.of(Size.class, Double.class, (_, _) -> 1.0));
        assertRefused(
                CoreError.INVALID_ARGUMENT,
                "no parameters",
                () -> sweep.over(List.of()).run());
        assertRefused(CoreError.INVALID_ARGUMENT, "0 replicates", () -> sweep.replicates(0));
        assertRefused(CoreError.INVALID_ARGUMENT, "0 threads", () -> sweep.threads(0));
        assertRefused(CoreError.INVALID_ARGUMENT, ".parquet", () -> sweep.run(folder.resolve("results.txt")));
        assertRefused(
                CoreError.IO_FAILED,
                "is a folder",
                () -> sweep.run(Files.createDirectory(folder.resolve("a.parquet"))));
        var most = sweep.over(sizes(1)).replicates(10_000_000);
        assertRefused(CoreError.LIMIT_EXCEEDED, "10,000,001", () -> most.replicates(10_000_001));
        assertRefused(CoreError.LIMIT_EXCEEDED, "20,000,000", () -> most.over(sizes(2)));
        assertThat(started).isEmpty();
    }

    private static Schedule walk(World world) {
        var schedule = Schedule.builder(world).threads(1).build();
        schedule.system("walk").update(Walker.class, (walker, tick) -> new Walker(walker.x() + tick.randomDouble()));
        return schedule;
    }
}
