package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.Query;
import dev.colonnade.core.Resource;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.core.facade.WorldFacade;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedScheduleTest {
    record Walk(float at) {}

    record Ping() {}

    private final World world = World.builder().seed(7).build();
    private final Schedule schedule = Schedule.builder(world).threads(1).build();

    @AfterEach
    void close() {
        schedule.close();
        world.close();
    }

    @Test
    void importInASystemIsRefusedWithARemedyThatWorks() {
        Snapshot snapshot = Snapshot.of(world, List.of(world.spawn(new Walk(1))));
        schedule.system("import").run(frame -> {
            assertThatThrownBy(() -> snapshot.importInto(world))
                    .hasMessageContaining("frame.commands().run(snapshot::importInto)");
            frame.commands().run(snapshot::importInto);
        });
        schedule.step(1);
        assertThat(world.stats().entities()).isEqualTo(2);
    }

    @Test
    void loadedRunContinuesWithItsSeedAndClockAndIsNotInitialisedAgain(@TempDir Path folder) {
        Consumer<Schedule> describe = each -> each.system("walk")
                .in(Phase.FIXED_UPDATE)
                .onInitialize(start -> start.spawn(new Walk(0)))
                .update(Walk.class, (walk, tick) -> new Walk(walk.at() + tick.randomFloat()));
        describe.accept(schedule);
        schedule.advance(0.11);
        Snapshot.save(world, folder.resolve("run"));
        schedule.advance(0.11);
        try (var other = World.create()) {
            assertThatThrownBy(() -> Snapshot.of(world).restore(other))
                    .hasMessageContaining("Create the world's schedule");
        }
        try (var other = World.create();
                var continued = Schedule.builder(other).threads(2).build()) {
            describe.accept(continued);
            Snapshot.at(folder.resolve("run")).restore(other);
            continued.advance(0.11);
            assertThat(continued.clock().steps()).isEqualTo(13);
            assertThat(Snapshot.hash(other)).isEqualTo(Snapshot.hash(world));
        }
    }

    @Test
    void afterARestoreEverythingIsAddedAndNoEventIsLeft() {
        List<String> log = new ArrayList<>();
        schedule.system("added").where(Query.all().added(Walk.class)).forEach((_, _) -> log.add("added"));
        schedule.system("enter").where(Query.all().with(Walk.class)).onEntityEnter((_, _) -> log.add("entered"));
        schedule.system("listen")
                .readsEvents(Ping.class)
                .run(frame -> log.add(frame.events(Ping.class).size() + " events, "
                        + frame.events(Ping.class).lost() + " lost"));
        world.spawn(new Walk(0));
        schedule.step(1);
        world.emit(new Ping());
        Snapshot.of(world).restore(world);
        log.clear();
        schedule.step(2);
        assertThat(log).containsExactly("added", "entered", "0 events, 0 lost", "0 events, 0 lost");
    }

    @Test
    void rewindKeepsTicksApartWhenALaterSystemTracksMore() {
        List<Entity> added = new ArrayList<>();
        schedule.system("added").where(Query.all().added(Walk.class)).forEach((entity, _) -> added.add(entity));
        Entity first = world.spawn(new Walk(0));
        schedule.step(1);
        Entity second = world.spawn(new Walk(1));
        try (var checkpoint = Checkpoint.of(world)) {
            List<Entity> changed = new ArrayList<>();
            schedule.system("changed")
                    .where(Query.all().changed(Walk.class))
                    .forEach((entity, _) -> changed.add(entity));
            world.despawn(first);
            schedule.step(1);
            checkpoint.rewind();
            added.clear();
            changed.clear();
            schedule.step(2);
            assertThat(added).containsExactly(second);
            assertThat(changed).containsExactly(first, second);
        }
    }

    @Test
    void kernelLetsGoOfTheLayoutsOfEarlierRestores() {
        schedule.system("walk").update(Walk.class, (walk, _) -> new Walk(walk.at() + 1));
        Snapshot withoutArchetypes = Snapshot.of(world);
        Entity walker = world.spawn(new Walk(0));
        List<WeakReference<int[]>> layouts = new ArrayList<>();
        for (int round = 0; round < 40; round++) {
            Snapshot present = Snapshot.of(world);
            withoutArchetypes.restore(world);
            present.restore(world);
            schedule.step(1);
            layouts.add(new WeakReference<>(
                    ((WorldFacade) world).engine.storage.archetypes.get(0).chunk(0).offsets));
        }
        System.gc();

        // The thread's cursor still points at the chunk on which the kernel was compared with its lambda.
        assertThat(layouts.subList(1, 20)).allMatch(layout -> layout.refersTo(null));
        assertThat(world.get(walker, Walk.class)).isEqualTo(new Walk(40));
    }

    @Test
    void mutableResourceIsRewoundEveryTimeIfItHasACopier() {
        world.define(Resource.of(int[].class).copiedBy(int[]::clone));
        world.resources().set(new int[1]);
        try (var checkpoint = Checkpoint.of(world)) {
            for (int round = 0; round < 2; round++) {
                world.resources().get(int[].class)[0]++;
                checkpoint.rewind();
                assertThat(world.resources().get(int[].class)).containsExactly(0);
            }
        }
    }

    @Test
    void worldWithoutAScheduleTakesASnapshotOnceToldToDropTheClock() {
        var entity = world.spawn(new Walk(7));
        schedule.step(3);
        Snapshot saved = Snapshot.of(world);
        try (World bare = World.create()) {
            assertThat(Scene.refused(CoreError.SNAPSHOT_MISMATCH, () -> saved.restore(bare)))
                    .hasMessageContaining("dropSection(\"schedule\")");
            saved.migratedBy(Migrations.none().dropSection("schedule")).restore(bare);
            assertThat(bare.get(entity, Walk.class)).isEqualTo(new Walk(7));
        }
    }

    @Test
    void droppedClockStartsAgain() {
        schedule.step(3);
        Snapshot.of(world).migratedBy(Migrations.none().dropSection("schedule")).restore(world);
        assertThat(schedule.clock().frames()).isZero();
    }
}
