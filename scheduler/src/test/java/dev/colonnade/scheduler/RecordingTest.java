package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RecordingTest {
    record Health(int points) {}

    record Stunned(int turns) {}

    record Boss() {}

    private World world = World.create();
    private Schedule schedule = Schedule.builder(world).threads(2).build();
    private List<RecordedEvent> events = List.of();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        schedule.close();
        world.close();
    }

    @Test
    void aRecordingHasTheFramesSystemsAndCommandsOfItsOwnTime() throws IOException {
        world.spawnMany(40_000, Health.class, Health::new);
        schedule.system("heal").update(Health.class, (h, _) -> new Health(h.points() + 1));
        schedule.system("summon")
                .in(Phase.FIXED_UPDATE)
                .run(frame -> frame.commands().spawn(new Boss()));
        schedule.step(1);

        record(() -> schedule.step(2));

        assertThat(lines("Frame", "frame", "steps")).containsExactly("1 1", "2 1");
        assertThat(lines("Commands", "frame", "phase", "commands"))
                .containsExactly("1 FIXED_UPDATE 1", "2 FIXED_UPDATE 1");
        assertThat(of("System")
                        .collect(Collectors.groupingBy(
                                event -> event.getString("system"),
                                Collectors.summingInt(event -> event.getInt("tasks")))))
                .isEqualTo(Map.of("heal", 20, "summon", 2));
        assertThat(lines("Write", "value")).isEmpty();
    }

    @Test
    void eachThreadThatSharedASystemHasAnEventOfItsOwn() throws IOException {
        world.spawnMany(40_000, Health.class, Health::new);
        Set<String> threads = ConcurrentHashMap.newKeySet();
        schedule.system("meet").columns(Query.all().read(Health.class), (_, _) -> {
            threads.add(Thread.currentThread().getName());
            while (threads.size() < 2) {
                LockSupport.parkNanos(10_000);
            }
        });

        record(() -> schedule.step(1));

        assertThat(of("System").map(event -> event.getThread("worker").getJavaName()))
                .containsExactlyInAnyOrderElementsOf(threads);
    }

    @Test
    void everyFailureIsRecordedAndItsUndoneWritesAreNot() throws IOException {
        Entity hero = world.spawn(new Health(1));
        schedule.step(1);
        schedule.inspector().traceWrites(Health.class);
        for (String name : List.of("first", "second")) {
            schedule.system(name).run(frame -> {
                frame.set(hero, new Health(0));
                throw new IllegalStateException("oops");
            });
        }

        record(() -> assertThatThrownBy(() -> schedule.step(1)).isInstanceOf(ColonnadeException.class));

        assertThat(lines("Failure", "code", "detail"))
                .containsExactly(
                        "SYSTEM_FAILED System 'first' failed: java.lang.IllegalStateException: oops",
                        "SYSTEM_FAILED System 'second' failed: java.lang.IllegalStateException: oops");
        assertThat(lines("System", "system", "failed")).containsExactly("first true", "second true");
        assertThat(lines("Write", "value")).isEmpty();
    }

    @Test
    void eachWriteNamesItsWriterEvenAmongFusedSystems() throws IOException {
        world.define(Component.of(Stunned.class).sparse());
        Entity hero = world.spawn(new Health(1));
        world.spawn(new Health(0), new Boss());
        schedule.system("double").update(Health.class, (h, _) -> new Health(h.points() * 2));
        schedule.system("triple").update(Health.class, (h, _) -> new Health(h.points() * 3));
        schedule.system("stun").run(frame -> frame.commands().set(hero, new Stunned(2)));
        schedule.step(1);
        assertThat(schedule.explain()).contains("fused");
        Subscription health = schedule.inspector().traceWrites(Health.class);
        schedule.inspector().traceWrites(Stunned.class);
        schedule.inspector().traceWrites(Stunned.class);

        record(() -> {
            schedule.step(1);
            world.set(hero, new Health(5));
            schedule.step(1);
            health.unsubscribe();
            schedule.step(1);
        });

        assertThat(lines("Write", "frame", "system", "value"))
                .containsExactly(
                        "1 double Health[points=12]",
                        "1 triple Health[points=36]",
                        "1 null Stunned[turns=2]",
                        "2 null Health[points=5]",
                        "2 double Health[points=10]",
                        "2 triple Health[points=30]",
                        "2 null Stunned[turns=2]",
                        "3 null Stunned[turns=2]");
        assertThat(lines("Write", "entity")).containsOnly(hero.toString());
    }

    @Test
    void tracingWritesChangesNothingThatAChangeFilterSees() throws IOException {
        Entity hero = world.spawn(new Health(1));
        world.spawn(new Health(2));
        List<Integer> seen = new ArrayList<>();
        schedule.system("watch")
                .where(Query.all().changed(Health.class))
                .forEach(Health.class, (_, h, _) -> seen.add(h.points()));
        schedule.inspector().traceWrites(Health.class);

        record(() -> {
            schedule.step(2);
            world.set(hero, new Health(3));
            schedule.step(2);
        });

        assertThat(seen).containsExactly(1, 2, 3);
        assertThat(lines("Write", "value")).containsExactly("Health[points=3]");
    }

    @Test
    void aCheckpointFromBeforeTheRecordingReplaysTheSameWrites() throws IOException {
        world.spawn(new Health(1));
        schedule.system("heal").update(Health.class, (h, _) -> new Health(h.points() + 1));
        schedule.inspector().traceWrites(Health.class);
        schedule.step(1);

        try (var checkpoint = Checkpoint.of(world)) {
            record(() -> {
                schedule.step(1);
                checkpoint.rewind();
                schedule.step(1);
            });
        }

        assertThat(lines("Write", "frame", "system", "value"))
                .containsExactly("1 heal Health[points=3]", "1 heal Health[points=3]");
    }

    @Test
    void ticksThatDoNotFitTheBudgetAreReportedAndTheFrameRuns() throws IOException {
        close();
        world = World.builder().memoryBudget(24 << 20).build();
        schedule = Schedule.builder(world).threads(1).build();
        world.spawnMany(1_000_000, Health.class, Health::new);
        schedule.inspector().traceWrites(Health.class);

        record(() -> schedule.step(1));

        assertThat(lines("Failure", "code", "detail"))
                .singleElement()
                .asString()
                .startsWith("OUT_OF_MEMORY Writes are not traced.");
        assertThat(lines("Frame", "frame")).containsExactly("0");
    }

    private void record(Runnable frames) throws IOException {
        Path file = folder.resolve("run.jfr");
        try (var recording = new Recording()) {
            recording.start();
            frames.run();
            recording.stop();
            recording.dump(file);
        }
        events = RecordingFile.readAllEvents(file);
    }

    private Stream<RecordedEvent> of(String kind) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals("dev.colonnade." + kind))
                .sorted(Comparator.comparing(RecordedEvent::getStartTime));
    }

    private List<String> lines(String kind, String... fields) {
        return of(kind).map(event -> Stream.of(fields)
                        .map(field -> Objects.toString(event.getValue(field)))
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
