package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Commands;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Linked;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.RandomNumbers;
import dev.colonnade.states.ApiSweep.Call;
import dev.colonnade.states.ApiSweep.Mode;
import dev.colonnade.states.ApiSweep.Outcome;
import dev.colonnade.states.ApiSweep.Wide;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each misuse, tried on every public method of every module that it can reach. */
class WholeApiMisuseTest extends Fixture {
    /** A parameter's name, or the JVM's own words for a handle or a field that is null. */
    private static final Pattern NAMES_THE_ARGUMENT =
            Pattern.compile("[\\w ']+|Cannot invoke \"dev\\.colonnade\\.[^\"]+\" because \"\\w+\" is null");

    private static final Query WIDE = Query.all().write(Wide.class);

    private final List<String> faults = Collections.synchronizedList(new ArrayList<>());
    private final AtomicInteger tried = new AtomicInteger();
    private ApiSweep api;

    @BeforeEach
    void populate(@TempDir Path folder) {
        api = new ApiSweep(schedule, folder.resolve("world"));
    }

    @Test
    void nullArgumentIsRefusedAtOnceByNameAndChangesNothing() {
        assertUnchangedBy(() -> {
            refuseNulls(api.ofWorld);
            refuseNulls(api.others);
            refuseNulls(List.of(schedule.system("unfinished")));
            schedule.remove("unfinished");
            world.select(WIDE).columns(rows -> refuseNulls(List.of(rows)));
            inSystems(frame -> refuseNulls(List.of(frame, frame.commands())));
        });
        assertThat(tried).hasValueGreaterThan(300);
    }

    @Test
    void madeUpHandleReadsNothingAndChangesNothing() {
        Entity stale = world.spawn(Mode.ON);
        world.despawn(stale);
        world.spawn(Mode.OFF);
        long real = api.entity.toLong();
        List<Entity> handles = Stream.concat(
                        Stream.of(stale, Entity.NONE),
                        LongStream.of(-1, real + (1L << 32), real | 1L << 31, real | Integer.MAX_VALUE, real + 8192)
                                .mapToObj(Entity::fromLong))
                .toList();
        assertUnchangedBy(() -> {
            useHandles(api.ofWorld, handles);
            useHandles(api.others, handles);
            inSystems(frame -> useHandles(List.of(frame, frame.commands()), handles));
        });
        assertThat(tried).hasValueGreaterThan(300);
    }

    @Test
    void everyUseOfAClosedWorldSaysSo() {
        world.close();
        check(
                api.callsOn(api.ofWorld).stream()
                        .filter(call ->
                                !Modifier.isStatic(call.method().getModifiers()) && !call.isNamed("close", "system")),
                outcome -> outcome.isRefused(CoreError.CLOSED));
        check(
                api.callsOn(api.others).stream()
                        .filter(call -> call.arguments().contains(world) || call.receiver() instanceof Neighbours)
                        .filter(call -> !call.isNamed("builder")),
                outcome -> outcome.thrown() == null || outcome.thrown() instanceof ColonnadeException);
        assertThat(String.join("\n", faults)).isEmpty();
        assertThat(tried).hasValueGreaterThan(100);
    }

    @Test
    void everyUseOfWhatACallbackKeptSaysThatItExpired() {
        List<Object> kept = new ArrayList<>();
        schedule.system("keep").readsEvents(Mode.class).columns(WIDE, (rows, frame) -> {
            kept.addAll(List.of(rows, frame, frame.commands(), frame.events(Mode.class)));
            api.callsOn(List.of(rows)).stream()
                    .filter(call -> call.isNamed("write"))
                    .forEach(call -> kept.add(call.make().result()));
        });
        frame();
        schedule.remove("keep");
        Stream<Call> uses = api.callsOn(kept).stream()
                .filter(call -> !call.isNamed("dt", "dtDouble", "step", "alpha", "world", "random"))
                // The sweep's range from 1 to 1 is refused first.
                .filter(call -> call.method().getDeclaringClass() != RandomNumbers.class
                        || call.arguments().size() < 2);
        assertUnchangedBy(() -> check(uses, outcome -> outcome.isRefused(CoreError.EXPIRED)));
        assertThat(tried).hasValueGreaterThan(100);
    }

    @Test
    void everyViewRefusesARowOutsideItsRun() {
        assertUnchangedBy(() -> world.select(WIDE).columns(rows -> {
            List<Object> views = api.callsOn(List.of(rows)).stream()
                    .filter(call -> call.isNamed("write"))
                    .map(call -> call.make().result())
                    .toList();
            for (int row : new int[] {-1, 1, 8, 4096, 1 << 29, 1 << 30, Integer.MIN_VALUE}) {
                check(
                        api.callsOn(views).stream()
                                .filter(call -> call.isNamed("get", "set"))
                                .map(call -> call.replacing(int.class::equals, _ -> row)
                                        .findFirst()
                                        .orElseThrow()),
                        outcome -> outcome.thrown() instanceof IndexOutOfBoundsException);
            }
        }));
        assertThat(tried).hasValue(7 * 22);
    }

    @Test
    void conditionCannotChangeTheWorld() {
        List<Call> calls = Stream.concat(
                        api.callsOn(api.ofWorld).stream(),
                        api.callsOn(api.others).stream()
                                .filter(call ->
                                        call.receiver() instanceof Transition || call.receiver() instanceof Snapshot))
                .filter(call -> !call.isNamed("close"))
                .toList();
        schedule.system("guarded").run(_ -> log.add("ran")).runIf(_ -> {
            long before = Snapshot.hash(world);
            check(calls.stream(), _ -> Snapshot.hash(world) == before);
            assertRefused(CoreError.UNDECLARED_ACCESS, () -> world.emit(Mode.ON), "condition of system 'guarded'");
            assertRefused(
                    CoreError.UNDECLARED_ACCESS,
                    () -> world.select(WIDE)
                            .columns(rows -> rows.write(Component.of(Wide.class).intField("i"))),
                    "only reads");
            return world.get(api.entity, Mode.class) == Mode.OFF;
        });
        frame();
        assertThat(String.join("\n", faults)).isEmpty();
        assertLog("frame 1; ran");
        world.set(api.entity, Mode.ON);
    }

    private void refuseNulls(List<?> receivers) {
        check(
                api.callsOn(receivers).stream()
                        // An indexed string may be null.
                        .filter(call -> !call.isNamed("entityWith", "entitiesWith"))
                        .flatMap(call -> Stream.concat(
                                call.replacing(type -> !type.isPrimitive(), _ -> null),
                                call.replacing(Class::isArray, type -> ApiSweep.arrayOf(type, null)))),
                outcome -> outcome.thrown() instanceof ColonnadeException refusal
                        ? refusal.detail().contains("null")
                        : outcome.thrown() instanceof NullPointerException e
                                && e.getMessage() != null
                                && NAMES_THE_ARGUMENT.matcher(e.getMessage()).matches());
    }

    private void useHandles(List<?> receivers, List<Entity> handles) {
        List<Object> nothing = Arrays.asList(null, false, Optional.empty(), List.of());
        check(
                api.callsOn(receivers).stream()
                        .filter(call -> !call.isNamed("randomFloat", "related"))
                        // It returns a handle before playback finds the original dead.
                        .filter(call -> !(call.receiver() instanceof Commands && call.isNamed("copy")))
                        .flatMap(call ->
                                handles.stream().flatMap(handle -> call.replacing(Entity.class::equals, _ -> handle))),
                outcome -> outcome.thrown() == null
                        ? (outcome.result() instanceof Linked<?> others
                                ? !others.next()
                                : nothing.contains(outcome.result()))
                        : outcome.isRefused(CoreError.DEAD_ENTITY) || outcome.isRefused(CoreError.UNDECLARED_ACCESS));
    }

    /** Runs a body as a system on the calling thread, and as a worker system. */
    private void inSystems(Consumer<Frame> body) {
        schedule.system("calling").run(body);
        schedule.system("worker")
                .concurrent()
                .looksUp(Wide.class)
                .writes(Mode.class)
                .run(body);
        frame();
    }

    private void assertUnchangedBy(Runnable misuse) {
        List<Entity> entities = world.select(Query.all()).entities();
        Supplier<List<?>> contents = () -> List.of(
                world.select(Query.all()).entities(),
                schedule.inspector().report(entities.toArray(Entity[]::new)).inspected(),
                entities.stream().map(world.hierarchy()::parent).toList(),
                world.resources().get(Mode.class));
        List<?> before = contents.get();
        misuse.run();
        assertThat(String.join("\n", faults)).isEmpty();
        frame();
        assertThat(contents.get()).isEqualTo(before);
    }

    private void check(Stream<Call> calls, Predicate<Outcome> expected) {
        calls.forEach(call -> {
            Outcome outcome = call.make();
            tried.incrementAndGet();
            if (!expected.test(outcome)) {
                faults.add(call + " gave " + outcome);
            }
        });
    }
}
