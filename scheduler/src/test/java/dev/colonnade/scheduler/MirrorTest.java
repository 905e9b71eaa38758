package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Exactly what systems are shown after an enabling, a restore and a rewind. */
class MirrorTest extends Scene {
    @Test
    void enablingShowsEachSystemOnlyWhatItMissed() {
        watch("changed", ALL.changed(Count.class));
        watch("added", ALL.added(Count.class));
        watch("always", ALL.changed(Count.class).includingDisabled());
        Entity quiet = world.spawn(new Count(1));
        Entity edited = world.spawn(new Count(2));
        frame();
        world.set(edited, new Count(3));
        Entity born = world.spawn(new Count(4));
        world.select(ALL).set(new Disabled());
        assertThat(frame()).containsExactly("always 3", "always 4");
        assertThat(frame()).isEmpty();
        Checkpoint checkpoint = Checkpoint.of(world);
        for (int replay = 0; replay < 2; replay++) {
            Stream.of(quiet, edited, born).forEach(entity -> world.remove(entity, Disabled.class));
            assertThat(frame()).containsExactly("changed 3", "changed 4", "added 4");
            assertThat(frame()).isEmpty();
            checkpoint.rewind();
        }
    }

    @Test
    void restoreAnnouncesWhatWasThereAndWhatWasStillUnread() {
        hearRemovals();
        Snapshot empty = Snapshot.of(world);
        Entity despawned = world.spawn(new Count(1));
        Entity alive = world.spawn(new Count(2));
        Entity disabled = world.spawn(new Count(3), new Disabled());
        frame();
        world.despawn(despawned);
        empty.restore(world);
        assertThat(frame()).containsExactly("gone " + despawned, "gone " + alive, "gone " + disabled);
        assertThat(frame()).isEmpty();
    }

    @Test
    void rendererIsToldWhatARewindTookAndBroughtBack() {
        hearRemovals().in(Phase.RENDER);
        watch("added", ALL.added(Count.class)).in(Phase.RENDER);
        schedule.system("enter")
                .in(Phase.RENDER)
                .where(ALL.with(Count.class))
                .onEntityEnter((entity, frame) -> log.add("entered " + frame.get(entity, COUNT)));
        watch("changed", ALL.changed(Count.class)).in(Phase.RENDER);
        world.spawn(new Count(1));
        Entity killed = world.spawn(new Count(2));
        frame();
        Checkpoint checkpoint = Checkpoint.of(world);
        Entity ghost = world.spawn(new Count(3));
        world.despawn(killed);
        frame();
        checkpoint.rewind();
        assertThat(frame()).containsExactly("gone " + ghost, "added 2", "entered 2", "changed 1", "changed 2");
        assertThat(frame()).isEmpty();
    }

    @Test
    void otherSystemsSeeARewindOnlyIfTheyAsk() {
        watch("replays", ALL.changed(Count.class));
        watch("asks", ALL.changed(Count.class)).seesRewinds(true);
        watch("declines", ALL.changed(Count.class)).in(Phase.RENDER).seesRewinds(false);
        watch("declares", ALL.changed(Count.class)).in(Phase.RENDER).writesResource(Total.class);
        world.spawn(new Count(1));
        frame();
        Checkpoint.of(world).rewind();
        assertThat(frame()).containsExactly("asks 1");
    }

    static List<BiConsumer<Entity, Frame>> writes() {
        return List.of(
                (entity, frame) -> frame.set(
                        entity, new Other(frame.get(entity, Other.class).value() + 1)),
                (_, frame) -> frame.commands().spawn(new Mark()),
                (entity, frame) -> frame.emit(new Hit(entity.index())),
                (_, frame) ->
                        frame.setResource(new Total(frame.resource(Total.class).value() + 1)));
    }

    @ParameterizedTest
    @MethodSource("writes")
    void replayIsExactEvenIfARenderSystemFirstWritesAfterTheRewind(BiConsumer<Entity, Frame> write) {
        assertThat(hashAfterWriting(write, true)).isEqualTo(hashAfterWriting(write, false));
    }

    private long hashAfterWriting(BiConsumer<Entity, Frame> write, boolean rewinding) {
        restart(World.builder().seed(1), 1);
        world.resources().set(new Total(0));
        schedule.system("late").in(Phase.RENDER).where(ALL.changed(Count.class)).forEach((entity, frame) -> {
            if (frame.step() > 0) {
                write.accept(entity, frame);
            }
        });
        schedule.system("hear")
                .readsEvents(Hit.class)
                .run(frame -> frame.setResource(
                        new Total(total() + frame.events(Hit.class).size())));
        world.spawn(new Count(1), new Other(0));
        Entity edited = world.spawn(new Count(2), new Other(0));
        frame();
        if (rewinding) {
            Checkpoint checkpoint = Checkpoint.of(world);
            frame();
            checkpoint.rewind();
        }
        long before = Snapshot.hash(world);
        world.set(edited, new Count(3));
        schedule.step(2);
        assertThat(Snapshot.hash(world)).isNotEqualTo(before);
        return Snapshot.hash(world);
    }

    private SystemBuilder watch(String name, Query query) {
        return schedule.system(name)
                .where(query)
                .forEach(Count.class, (_, count, _) -> log.add(name + " " + count.value()));
    }

    private SystemBuilder hearRemovals() {
        return schedule.system("gone")
                .readsRemovals(Count.class)
                .run(frame -> frame.removals(Count.class).forEach(entity -> log.add("gone " + entity)));
    }
}
