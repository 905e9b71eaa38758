package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Initialising, greeting, detaching, services and the inbox. */
class LifecycleTest extends Scene {
    interface Speaker {
        void say(String text);
    }

    @Test
    void initialiserIsAwaitedBeforeTheNextAndRunsOnce() {
        schedule.system("load")
                .onInitializeAsync(_ -> CompletableFuture.runAsync(
                        () -> log.add("loaded"), CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS)));
        logging("play").onInitialize(_ -> log.add("ready"));
        assertThat(frame()).containsExactly("loaded", "ready", "play");
        schedule.initialize();
        assertThat(frame()).containsExactly("play");
    }

    @Test
    void initialiserMayDefineTypesSpawnAndAddSystems() {
        schedule.system("add")
                .update(Count.class, (count, _) -> new Count(count.value() + 1))
                .onInitialize(w -> {
                    w.define(Component.of(Count.class).sparse());
                    w.spawn(new Count(1));
                    logging("helper");
                });
        assertThat(frame()).containsExactly("helper");
        assertThat(counts()).containsExactly(2);
    }

    @Test
    void failedInitialiserIsTriedAgainAndNoSystemRunsUntilItSucceeds() {
        Deque<CompletableFuture<String>> attempts = new ArrayDeque<>(List.of(
                CompletableFuture.failedFuture(new IOException("no file")), CompletableFuture.completedFuture("")));
        logging("load").onInitializeAsync(_ -> attempts.remove());
        assertThat(refused(SchedulerError.CALLBACK_FAILED, this::frame))
                .hasMessageContaining("'load'")
                .hasCauseInstanceOf(IOException.class);
        assertThat(log).isEmpty();
        assertThat(frame()).containsExactly("load");
    }

    @Test
    void closingDetachesEverySystemOnceEvenIfOneThrows() {
        logging("a").onDetach(_ -> failIf(true));
        logging("b").onDetach(w -> log.add("detached with " + w.stats().entities()));
        refused(SchedulerError.CALLBACK_FAILED, schedule::close);
        schedule.close();
        assertThat(log).containsExactly("detached with 0");
    }

    @Test
    void detachCallbackThatThrowsStopsNoOtherOfItsSystem() {
        logging("a").onDetach(_ -> failIf(true)).onDetach(_ -> log.add("freed")).onDetach(_ -> failIf(true));
        assertThat(refused(SchedulerError.CALLBACK_FAILED, () -> schedule.remove("a"))
                        .getSuppressed())
                .hasSize(1);
        assertThat(log).containsExactly("freed");
    }

    @Form.Every
    void entitiesAreGreetedOnceBeforeTheBody(Form form, int threads) {
        List<Entity> crowd = crowd(threads);
        List<Entity> greeted = new ArrayList<>();
        form.write(schedule.system("add"), ALL, (_, count, _) -> count + 1).onEntityEnter((entity, frame) -> {
            greeted.add(entity);
            frame.set(entity, new Count(100));
        });
        frame();
        assertThat(greeted).isEqualTo(crowd);
        greeted.clear();
        world.despawn(crowd.getFirst());
        Entity heir = world.spawn(new Count(0));
        frame();
        assertThat(greeted).containsExactly(heir);
        assertThat(world.get(heir, COUNT)).isEqualTo(101);
        assertThat(world.get(crowd.getLast(), COUNT)).isEqualTo(102);
    }

    @Form.Every
    void failedRunUndoesItsGreetingsAndRepeatsThem(Form form, int threads) {
        crowd(threads);
        form.write(schedule.system("add").rollback(true), ALL, (_, count, tick) -> {
                    failIf(tick.step() == 0 && count == CROWD);
                    return count + 1;
                })
                .onEntityEnter((entity, frame) -> frame.set(entity, new Count(frame.get(entity, COUNT) + 1)));
        failedFrame();
        assertThat(counts()).isEqualTo(crowdPlus(0));
        frame();
        assertThat(counts()).isEqualTo(crowdPlus(2));
    }

    @Test
    void laterWorkerSystemSeesOnlyTheGreetingsOfASuccessfulRun() {
        world.spawn(new Count(0), new Other(0));
        schedule.system("greet")
                .update(Count.class, (count, tick) -> {
                    failIf(tick.step() == 0);
                    return count;
                })
                .onEntityEnter((entity, frame) -> {
                    frame.set(entity, new Other(5));
                    frame.emit(new Hit(1));
                });
        schedule.system("watch")
                .concurrent()
                .readsEvents(Hit.class)
                .forEach(
                        Other.class,
                        (_, other, frame) -> log.add(
                                other.value() + " " + frame.events(Hit.class).size()));
        failedFrame();
        assertThat(log).containsExactly("0 0");
        assertThat(frame()).containsExactly("5 1");
    }

    @Test
    void greetingDoesNotLetAWorkerSelectTheRowsThatItWrites() {
        world.spawn(new Count(0));
        Query own = ALL.write(Count.class);
        schedule.system("race").onEntityEnter((_, _) -> {}).columns(own, (_, frame) -> frame.select(own));
        frameFailsWith(CoreError.UNDECLARED_ACCESS, "selected");
    }

    @Test
    void eachEnterCallbackBelongsToTheQueryDeclaredBeforeIt() {
        Entity counted = world.spawn(new Count(0));
        Entity other = world.spawn(new Other(0));
        Entity marked = world.spawn(new Mark());
        schedule.system("greet")
                .onEntityEnter((entity, _) -> log.add("first " + entity))
                .query(ALL.with(Other.class))
                .onEntityEnter((entity, _) -> log.add("other " + entity))
                .query(ALL.with(Mark.class))
                .onEntityEnter((entity, _) -> log.add("mark " + entity))
                .forEach(Count.class, (_, _, _) -> {})
                .onEntityEnter((entity, _) -> log.add("last " + entity));
        assertThat(frame()).containsExactly("first " + counted, "last " + counted, "other " + other, "mark " + marked);
        world.set(other, new Mark());
        assertThat(frame()).containsExactly("mark " + other);
    }

    @Test
    void enterCallbackOfARunSystemWithNoQueryBeforeItTakesTheFirst() {
        world.spawn(new Count(0));
        Entity marked = world.spawn(new Mark());
        logging("run").onEntityEnter((entity, _) -> log.add("" + entity)).query(ALL.with(Mark.class));
        assertThat(frame()).containsExactly("" + marked, "run");
    }

    @Test
    void whereThatLimitsNothingIsRefused() {
        logging("run").where(ALL.with(Count.class)).query(ALL.with(Mark.class)).onEntityEnter((_, _) -> {});
        assertThat(refused(SchedulerError.INVALID_SYSTEM, this::frame)).hasMessageContaining(".where(...)");
    }

    @Test
    void propagationGreetsOnlyTheEntitiesThatItCovers() {
        world.spawn(new Count(0));
        Entity covered = world.spawn(new Count(0), new Other(0), new Disabled());
        schedule.system("place")
                .onEntityEnter((entity, _) -> log.add(entity.toString()))
                .propagate(Relation.PARENT, Other.class, Count.class, _ -> new Other(1), (parent, _) -> parent);
        assertThat(frame()).containsExactly(covered.toString());
    }

    @Test
    void firstFrameListsEveryMissingServiceBeforeAnySystemRuns() {
        logging("early").in(Phase.PRE_UPDATE);
        schedule.system("talk")
                .needs(Speaker.class)
                .run(frame -> frame.service(Speaker.class).say("hello"));
        logging("tick").needs(Runnable.class);
        assertThat(refused(SchedulerError.MISSING_SERVICE, this::frame))
                .hasMessageContainingAll("Speaker for 'talk'", "Runnable for 'tick'");
        assertThat(log).isEmpty();
        schedule.services().provide(Speaker.class, log::add);
        refused(SchedulerError.MISSING_SERVICE, this::frame);
        schedule.services().provide(Runnable.class, () -> {});
        assertThat(frame()).containsExactly("early", "hello", "tick");
    }

    @Test
    void undeclaredServiceIsRefused() {
        schedule.services().provide(Speaker.class, log::add);
        schedule.system("talk").run(frame -> frame.service(Speaker.class));
        frameFailsWith(CoreError.UNDECLARED_ACCESS, ".needs(Speaker.class)");
    }

    @Test
    void inboxRunsEachThreadsTasksOnceAndInOrder() {
        Inbox inbox = schedule.inbox();
        List<Thread> senders = IntStream.range(0, 4)
                .mapToObj(sender -> Thread.ofPlatform()
                        .start(() -> IntStream.range(0, 500)
                                .forEach(i -> inbox.post(w -> w.spawn(new Count(sender * 500 + i))))))
                .toList();
        while (senders.stream().anyMatch(Thread::isAlive)) {
            frame();
        }
        frame();
        assertThat(IntStream.of(counts())
                        .boxed()
                        .sorted(Comparator.comparingInt(value -> value / 500))
                        .toList())
                .isEqualTo(IntStream.range(0, 2000).boxed().toList());
    }

    @Test
    void submittedTaskGivesItsResultOrFailureOrIsCancelled() {
        var entity = schedule.inbox().submit(w -> w.spawn(new Mark()));
        var missing = schedule.inbox().submit(w -> w.resources().get(Total.class));
        frame();
        assertThat(entity).isCompletedWithValueMatching(world::isAlive);
        assertThat(missing).isCompletedExceptionally();
        var late = schedule.inbox().submit(World::stats);
        schedule.close();
        assertThat(late).isCancelled();
    }

    @Test
    void failedTaskEndsTheFrameAndLaterOnesWait() {
        schedule.inbox().post(w -> failIf(w.isAlive(w.spawn(new Count(1)))));
        schedule.inbox().post(_ -> schedule.inbox().post(_ -> log.add("nested")));
        refused(SchedulerError.CALLBACK_FAILED, this::frame);
        assertThat(counts()).containsExactly(1);
        assertThat(frame()).isEmpty();
        assertThat(frame()).containsExactly("nested");
    }
}
