package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Commands;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Events;
import dev.colonnade.core.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a schedule refuses. */
class MisuseTest extends Scene {
    @ParameterizedTest
    @ValueSource(doubles = {-1, Double.NaN, Double.POSITIVE_INFINITY})
    void badTimeIsRefusedAndChangesNothing(double time) {
        refused(CoreError.INVALID_ARGUMENT, () -> schedule.advance(time));
        refused(CoreError.INVALID_ARGUMENT, () -> schedule.clock().setTimeScale(time));
        refused(CoreError.INVALID_ARGUMENT, () -> Schedule.builder(world).fixedStep(time));
        assertThat(schedule.clock())
                .extracting(Clock::time, Clock::frames, Clock::timeScale)
                .containsExactly(0.0, 0L, 1.0);
    }

    @Test
    void countsOutOfRangeAreRefused() {
        Schedule.Builder builder = Schedule.builder(world);
        Stream.<Runnable>of(
                        () -> builder.threads(0),
                        () -> builder.threads(1025),
                        () -> builder.fixedStep(0),
                        () -> builder.maxStepsPerFrame(0),
                        () -> WorkerPool.of(0),
                        () -> schedule.step(-1))
                .forEach(action -> refused(CoreError.INVALID_ARGUMENT, action));
    }

    @Test
    void misspelledGroupIsRefusedWithTheNamesThatExist() {
        logging("fall").group("physics");
        Groups groups = schedule.groups();
        Stream.<Consumer<String>>of(groups::enable, groups::disable, groups::isEnabled, groups::systems)
                .forEach(call -> assertThat(refused(SchedulerError.UNKNOWN_GROUP, () -> call.accept("physic")))
                        .hasMessageContainingAll("'physic'", "[physics]"));
        assertThat(frame()).containsExactly("fall");
    }

    @Test
    void disabledGroupOutlivesItsSystems() {
        logging("fall").group("physics");
        schedule.groups().disable("physics");
        schedule.remove("fall");
        assertThat(schedule.groups().isEnabled("physics")).isFalse();
        logging("drift").group("physics");
        assertThat(frame()).isEmpty();
    }

    @Test
    void secondBodyOrNameIsRefusedAndTheFirstStays() {
        SystemBuilder system = logging("a");
        refused(SchedulerError.INVALID_SYSTEM, () -> system.forEach((_, _) -> {}));
        refused(SchedulerError.DUPLICATE_SYSTEM, () -> schedule.system("a"));
        assertThat(frame()).containsExactly("a");
        refused(SchedulerError.INVALID_SYSTEM, () -> system.priority(1));
    }

    @Test
    void unknownNameListsTheKnownOnes() {
        logging("known");
        Stream.<Runnable>of(
                        () -> schedule.remove("x"),
                        () -> schedule.move("x", Phase.RENDER),
                        () -> schedule.prioritize("x", 1))
                .forEach(action -> assertThat(refused(SchedulerError.UNKNOWN_SYSTEM, action))
                        .hasMessageContaining("known"));
    }

    static Stream<Consumer<SystemBuilder>> contradictions() {
        return Stream.of(
                system -> system.priority(1),
                system -> system.writesResource(Total.class).update(Count.class, (count, _) -> count),
                system -> system.looksUp(Count.class).update(Count.class, (count, _) -> count),
                system -> system.query(ALL.read(Count.class)).update(Count.class, (count, _) -> count),
                system -> system.where(ALL).run(_ -> {}),
                system -> system.reduces(TOTAL, TOTAL).run(_ -> {}),
                system -> propagating(system.shuffled()));
    }

    @ParameterizedTest
    @MethodSource("contradictions")
    void contradictorySystemStopsFramesUntilItIsRemoved(Consumer<SystemBuilder> settings) {
        logging("good");
        settings.accept(schedule.system("bad"));
        assertThat(refused(SchedulerError.INVALID_SYSTEM, this::frame)).hasMessageContaining("'bad'");
        assertThat(log).isEmpty();
        schedule.remove("bad");
        assertThat(frame()).containsExactly("good");
    }

    @Test
    void closedScheduleRefusesUseAndLeavesTheWorldOpen() {
        schedule.close();
        Stream.<Runnable>of(
                        this::frame,
                        () -> schedule.step(1),
                        () -> schedule.system("a"),
                        schedule::initialize,
                        schedule::explain,
                        () -> schedule.inbox().post(_ -> {}))
                .forEach(action -> refused(SchedulerError.SCHEDULE_CLOSED, action));
        assertThat(world.isAlive(world.spawn(new Mark()))).isTrue();
    }

    @Test
    void closedWorldRunsNoFrame() {
        world.close();
        refused(CoreError.CLOSED, this::frame);
        refused(CoreError.CLOSED, () -> Schedule.of(world));
    }

    @Test
    void frameCannotStartInsideAnother() {
        Runnable nested = () -> log.add(refused(CoreError.STRUCTURAL_CHANGE, () -> schedule.step(1))
                .code()
                .name());
        schedule.system("again")
                .onInitialize(_ -> nested.run())
                .onDetach(_ -> nested.run())
                .run(_ -> {
                    nested.run();
                    schedule.remove("again");
                });
        assertThat(frame()).hasSize(3);
        assertThat(schedule.clock().frames()).isOne();
    }

    @Test
    void keptFrameCommandsAndEventsExpire() {
        List<Runnable> uses = new ArrayList<>();
        schedule.system("keep").readsEvents(Hit.class).run(frame -> {
            Commands commands = frame.commands();
            Events<Hit> hits = frame.events(Hit.class);
            frame.emit(new Hit(0));
            uses.addAll(List.of(
                    frame::commands,
                    frame::randomFloat,
                    commands::spawn,
                    hits::size,
                    () -> frame.emit(new Hit(1)),
                    () -> frame.count(TOTAL)));
        });
        frame();
        assertThat(uses).hasSize(6).allSatisfy(use -> refused(CoreError.EXPIRED, use));
    }

    private static void propagating(SystemBuilder system) {
        system.propagate(Relation.PARENT, Other.class, Count.class, _ -> new Other(0), (parent, _) -> parent);
    }
}
