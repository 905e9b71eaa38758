package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Commands;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Structural changes from inside systems. */
class SystemCommandsTest extends Scene {
    @Form.WithFrame
    void playbackFollowsSystemsThenChunksThenIssue(Form form, int threads) {
        crowd(threads);
        List<String> expected = new ArrayList<>();
        for (String name : List.of("a", "b")) {
            form.visit(schedule.system(name), ALL, (_, count, frame) -> {
                if (count.value() % 1000 == 0) {
                    frame.commands().run(_ -> log.add(name + count.value()));
                    frame.commands().spawnLater(entity -> log.add("spawned " + entity.index()), new Mark());
                }
            });
            IntStream.range(0, CROWD / 1000)
                    .forEach(i ->
                            expected.addAll(List.of(name + i * 1000, "spawned " + (CROWD + expected.size() / 2))));
        }
        assertThat(frame()).isEqualTo(expected);
    }

    @Form.WithFrame
    void everyUpdateOfOneTargetCounts(Form form, int threads) {
        crowd(threads);
        Entity target = world.spawn(new Other(0));
        form.visit(
                schedule.system("hit"),
                ALL,
                (_, _, frame) -> frame.commands().update(target, Other.class, other -> new Other(other.value() + 1)));
        frame();
        assertThat(world.get(target, Other.class)).isEqualTo(new Other(CROWD));
    }

    @Test
    void spawnedHandleIsFinalAndLaterCommandsCanUseIt() {
        Entity parent = world.spawn(new Mark());
        schedule.system("build").run(frame -> {
            Commands commands = frame.commands();
            Entity child = commands.spawn(new Count(1), new Mark());
            log.add("alive " + frame.isAlive(child));
            commands.set(child, new Other(2));
            commands.remove(child, Mark.class);
            commands.relate(child, Relation.PARENT, parent);
        });
        assertThat(frame()).containsExactly("alive false");
        assertThat(world.select(ALL.with(Count.class, Other.class).without(Mark.class))
                        .entities())
                .hasSize(1)
                .isEqualTo(world.hierarchy().children(parent));
    }

    @Test
    void eachFixedStepSeesTheCommandsOfTheOneBefore() {
        schedule.system("grow")
                .in(Phase.FIXED_UPDATE)
                .run(frame -> frame.commands().spawn(new Count(frame.select(ALL).count())));
        schedule.advance(0.75);
        assertThat(counts()).containsExactly(0, 1, 2);
    }

    @Form.Every
    void settingAnAbsentComponentIsStructural(Form form, int threads) {
        crowd(threads);
        form.write(schedule.system("add").writes(Other.class), ALL, (entity, count, tick) -> {
            ((Frame) tick).set(entity, new Other(1));
            return count;
        });
        frameFailsWith(CoreError.STRUCTURAL_CHANGE, "commands()");
        assertThat(world.select(ALL.with(Other.class)).count()).isZero();
    }

    @Test
    void onlyARunSystemWithoutRollbackChangesStructureDirectly() {
        world.spawn(new Mark());
        schedule.system("run").run(frame -> frame.world().spawn(new Count(1)));
        schedule.system("each")
                .rollback(false)
                .forEach((_, frame) -> frame.world().spawn(new Count(2)));
        schedule.system("direct").rollback(false).run(frame -> frame.world().spawn(new Count(3)));
        schedule.system("add").update(Count.class, (count, _) -> new Count(count.value() + 10));
        assertThat(failedFrame().getSuppressed()).hasSize(1);
        assertThat(counts()).containsExactly(13);
    }

    @Test
    void commandAtADeadEntityIsSkippedAndCounted() {
        despawnTwice();
        frame();
        assertThat(world.stats().skippedCommands()).isOne();
    }

    @Test
    void commandAtADeadEntityFailsInStrictMode() {
        restart(World.builder().strictCommands(true), 1);
        despawnTwice();
        assertThat(refused(CoreError.COMMAND_FAILED, this::frame)).hasMessageContaining("'reap'");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void entityDespawnedTwiceFreesItsSlotOnce(boolean clearFirst) {
        Entity entity = world.spawn(new Count(0));
        schedule.system("one").run(frame -> frame.commands().despawn(entity));
        schedule.system("all")
                .priority(clearFirst ? 1 : -1)
                .run(frame -> frame.commands().run(World::clear));
        frame();
        assertThat(world.spawn(new Count(1)).index())
                .isNotEqualTo(world.spawn(new Count(2)).index());
        assertThat(counts()).containsExactly(1, 2);
    }

    @Test
    void failingCommandIsReportedOnceAndStopsNoOther() {
        Entity counter = world.spawn(new Count(0));
        schedule.system("queue").run(frame -> {
            for (int amount : frame.step() == 0 ? List.of(1, 0, 100) : List.of(10)) {
                frame.commands().update(counter, Count.class, count -> {
                    failIf(amount == 0);
                    return new Count(count.value() + amount);
                });
            }
        });
        logging("render").in(Phase.RENDER);
        assertThat(refused(CoreError.COMMAND_FAILED, this::frame))
                .hasMessageContaining("'queue'")
                .hasRootCauseMessage("boom")
                .hasNoSuppressedExceptions();
        assertThat(log).isEmpty();
        assertThat(counts()).containsExactly(101);
        frame();
        assertThat(counts()).containsExactly(111);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void outcomeDoesNotDependOnThreadTiming(int threads) {
        record Latest(Entity entity) {}
        restart(World.builder(), threads);
        world.resources().set(new Latest(Entity.NONE));
        SplittableRandom delays = new SplittableRandom(threads);
        schedule.system("spawn")
                .run(frame -> frame.setResource(new Latest(frame.commands().spawn(new Mark()))));
        schedule.system("delay").concurrent().run(_ -> LockSupport.parkNanos(delays.nextInt(2_000_000)));
        schedule.system("despawn")
                .concurrent()
                .writesResource(Latest.class)
                .run(frame ->
                        frame.commands().despawn(frame.resource(Latest.class).entity()));
        schedule.step(200);
        assertThat(world.stats())
                .extracting(World.Stats::entities, World.Stats::skippedCommands)
                .containsExactly(0, 0L);
        assertThat(world.spawn()).extracting(Entity::index, Entity::generation).containsExactly(0, 201);
    }

    private void despawnTwice() {
        world.spawn(new Mark());
        schedule.system("reap")
                .forEach((entity, frame) ->
                        IntStream.range(0, 2).forEach(_ -> frame.commands().despawn(entity)));
    }
}
