package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Event;
import dev.colonnade.core.facade.WorldFacade;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who sees which events, and for how long they are kept. */
class EventsTest extends Scene {
    private final List<Integer> received = new ArrayList<>();
    private long lost;

    @Form.WithFrame
    void laterSystemSeesTheEventsInEmissionOrderAndAnEarlierOneAFrameLater(Form form, int threads) {
        crowd(threads);
        schedule.system("early")
                .concurrent()
                .readsEvents(Hit.class)
                .run(frame -> log.add("" + frame.events(Hit.class).size()));
        form.visit(
                schedule.system("low").emits(Hit.class), ALL, (_, count, frame) -> frame.emit(new Hit(count.value())));
        form.visit(
                schedule.system("high").emits(Hit.class),
                ALL,
                (_, count, frame) -> frame.emit(new Hit(CROWD + count.value())));
        reader().concurrent();
        assertThat(frame()).containsExactly("0");
        assertThat(received).isEqualTo(upTo(2 * CROWD));
        received.clear();
        assertThat(frame()).containsExactly("" + 2 * CROWD);
        assertThat(received).isEqualTo(upTo(2 * CROWD));
    }

    @Form.WithFrame
    void everyRowOfASystemSeesTheSameEvents(Form form, int threads) {
        crowd(threads);
        form.visit(
                schedule.system("sum").readsEvents(Hit.class).reduces(TOTAL),
                ALL,
                (_, _, frame) -> frame.events(Hit.class).forEach(hit -> frame.reduce(TOTAL, hit.number())));
        send(0, 3);
        frame();
        assertThat(total()).isEqualTo(3L * CROWD);
        frame();
        assertThat(total()).isZero();
    }

    @Test
    void systemSeesItsOwnEventsInItsNextRun() {
        schedule.system("echo").readsEvents(Mark.class).run(frame -> {
            frame.emit(new Mark());
            world.emit(new Mark());
            log.add("" + frame.events(Mark.class).size());
        });
        schedule.step(3);
        assertThat(log).containsExactly("0", "2", "2");
    }

    @Test
    void fixedStepReaderNeitherLosesNorDoublesEvents() {
        schedule.close();
        schedule = Schedule.builder(world).threads(1).fixedStep(0.02).build();
        schedule.system("send")
                .runIf(_ -> schedule.clock().frames() < 110)
                .run(frame -> frame.emit(new Hit((int) frame.step())));
        reader().in(Phase.FIXED_UPDATE);
        IntStream.range(0, 110).forEach(i -> schedule.advance(i < 100 ? 0.002 : 0.1));
        schedule.step(1);
        assertThat(received).isEqualTo(upTo(110));
    }

    @Test
    void pausedClockStillDropsWhatWasRead() {
        schedule.clock().setTimeScale(0);
        logging("idle").in(Phase.FIXED_UPDATE);
        schedule.system("send").run(frame -> send(10 * (int) frame.step(), 10));
        reader().in(Phase.PRE_UPDATE);
        IntStream.rangeClosed(0, 10_000).forEach(_ -> schedule.advance(1));
        assertThat(received).isEqualTo(upTo(100_000));
        assertThat(retained()).isEqualTo(10);
    }

    @Test
    void eventsWithoutAReaderAreDroppedAtTheFramesEnd() {
        send(0, 5);
        frame();
        reader().group("g");
        frame();
        assertThat(received).isEmpty();
        schedule.groups().disable("g");
        send(0, 5);
        frame();
        assertThat(retained()).isEqualTo(5);
        schedule.remove("read");
        frame();
        assertThat(retained()).isZero();
    }

    @Test
    void readerBeyondTheCapacityLosesTheOldestAndIsToldHowMany() {
        world.define(Event.of(Hit.class).withCapacity(5000));
        reader().runIf(_ -> schedule.clock().frames() >= 10);
        for (int i = 0; i < 10; i++) {
            send(2000 * i, 2000);
            frame();
        }
        schedule.step(2);
        assertThat(received).isEqualTo(upTo(20_000).subList(15_000, 20_000));
        assertThat(lost).isEqualTo(15_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lossWithoutACapacityFailsTheNextRunOnce(boolean paused) {
        reader().in(Phase.FIXED_UPDATE).group("g");
        if (paused) {
            schedule.clock().setTimeScale(0);
        } else {
            schedule.groups().disable("g");
        }
        send(0, 65_536 + 7);
        schedule.advance(0.25);
        schedule.advance(0.25);
        schedule.groups().enable("g");
        send(65_536 + 7, 5);
        assertThat(refused(SchedulerError.SYSTEM_FAILED, () -> schedule.step(1)))
                .hasMessageContainingAll("'read'", "lost 7 Hit events", "Event.of(Hit.class).withCapacity")
                .cause()
                .hasFieldOrPropertyWithValue("code", CoreError.EVENTS_LOST);
        schedule.step(2);
        assertThat(received).isEqualTo(upTo(65_536 + 12).subList(7, 65_536 + 12));
    }

    @Test
    void switchedOffReaderGetsEveryRemovalThatItCouldHaveSeenAndABoundedRest() {
        List<Entity> gone = new ArrayList<>();
        schedule.system("gone").group("g").readsRemovals(Count.class).run(frame -> {
            frame.removals(Count.class).forEach(gone::add);
            lost += frame.removals(Count.class).lost();
        });
        world.spawnMany(70_000, Count.class, Count::new);
        List<Entity> seen = world.select(ALL).entities();
        frame();
        schedule.groups().disable("g");
        frame();
        for (int round = 0; round < 5; round++) {
            world.select(ALL).despawn();
            world.spawnMany(70_000, Count.class, Count::new);
            frame();
        }
        schedule.groups().enable("g");
        Checkpoint checkpoint = Checkpoint.of(world);
        for (int replay = 0; replay < 2; replay++) {
            gone.clear();
            lost = 0;
            schedule.step(2);
            assertThat(gone.subList(0, 70_000)).isEqualTo(seen);
            assertThat(gone.size()).isEqualTo(2 * 70_000);
            assertThat(lost).isEqualTo(3 * 70_000);
            checkpoint.rewind();
        }
    }

    @Test
    void readerThatWaitsForItsStepLosesNothingWhateverTheCapacity() {
        world.define(Event.of(Hit.class).withCapacity(1));
        reader().in(Phase.FIXED_UPDATE);
        for (int i = 0; i < 8; i++) {
            send(10 * i, 10);
            schedule.advance(0.25 / 8);
        }
        assertThat(received).isEqualTo(upTo(80));
        assertThat(lost).isZero();
    }

    @Test
    void currentAndPreviousFrameAreKeptBeyondTheCapacity() {
        world.define(Event.of(Hit.class).withCapacity(1));
        schedule.system("send").run(frame -> send(100 * (int) frame.step(), 100));
        reader().runIf(_ -> schedule.clock().frames() == 1);
        schedule.step(2);
        assertThat(received).isEqualTo(upTo(200));
        assertThat(lost).isZero();
    }

    @Test
    void eventsCanBeIndexedAndHoldReferences() {
        record Said(String text, Entity by) {}
        Said said = new Said("hello", world.spawn());
        schedule.system("say").run(frame -> frame.emit(said));
        schedule.system("hear").readsEvents(Said.class).run(frame -> {
            log.add(frame.events(Said.class).get(0).toString());
            assertThrows(
                    IndexOutOfBoundsException.class,
                    () -> frame.events(Said.class).get(1));
        });
        assertThat(frame()).containsExactly(said.toString());
    }

    @Test
    void undeclaredEventsCannotBeRead() {
        schedule.system("sly").run(frame -> frame.events(Hit.class));
        frameFailsWith(CoreError.UNDECLARED_ACCESS, ".readsEvents(Hit.class)");
    }

    private SystemBuilder reader() {
        return schedule.system("read").readsEvents(Hit.class).run(frame -> {
            frame.events(Hit.class).forEach(hit -> received.add(hit.number()));
            lost += frame.events(Hit.class).lost();
        });
    }

    private void send(int first, int count) {
        IntStream.range(first, first + count).forEach(number -> world.emit(new Hit(number)));
    }

    private long retained() {
        return ((WorldFacade) world)
                .engine.streams.all().stream()
                        .mapToLong(stream -> stream.end() - stream.oldest)
                        .sum();
    }

    private static List<Integer> upTo(int end) {
        return IntStream.range(0, end).boxed().toList();
    }

    @Test
    void eventsAreIterableDuringTheRunOnly() {
        List<Iterator<Hit>> kept = new ArrayList<>();
        schedule.system("read").readsEvents(Hit.class).run(frame -> {
            for (Hit hit : frame.events(Hit.class)) {
                log.add("hit " + hit.number());
            }
            log.add("empty " + frame.events(Hit.class).isEmpty());
            kept.add(frame.events(Hit.class).iterator());
        });
        world.emit(new Hit(1));
        world.emit(new Hit(2));
        assertThat(frame()).containsExactly("hit 1", "hit 2", "empty false");
        refused(CoreError.EXPIRED, kept.getFirst()::next);
        assertThat(frame()).containsExactly("empty true");
    }
}
