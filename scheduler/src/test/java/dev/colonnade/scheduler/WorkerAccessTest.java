package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Hierarchy;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Resources;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a worker system may touch, and its reductions and random numbers. */
class WorkerAccessTest extends Scene {
    @Form.OnWorkers
    void undeclaredAccessThrowsAtAnyThreadCount(Form form, int threads) {
        List<Entity> crowd = crowd(threads);
        Entity stranger = world.spawn(new Other(1));
        world.resources().set(new Total(0));
        Selection selection = world.select(ALL);
        Hierarchy hierarchy = world.hierarchy();
        Resources resources = world.resources();
        Clock clock = schedule.clock();
        Subscription addHook = world.hooks().onAdd(Mark.class, (_, _) -> {});
        Subscription startHook = schedule.onFrameStart(_ -> {});
        Subscription endHook = schedule.onPostUpdate((_, _) -> {});
        List<Consumer<Frame>> attempts = List.of(
                frame -> frame.get(stranger, Other.class),
                frame -> frame.has(stranger, Mark.class),
                frame -> frame.get(crowd.getLast(), COUNT),
                frame -> frame.set(crowd.getLast(), new Count(0)),
                frame -> frame.set(crowd.getFirst(), new Other(0)),
                frame -> frame.resource(Total.class),
                frame -> frame.setResource(new Total(1)),
                frame -> frame.emit(new Hit(0)),
                frame -> frame.removals(Count.class),
                frame -> frame.select(ALL.with(Other.class)),
                frame -> frame.count(TOTAL),
                frame -> frame.commands().spawn(),
                Frame::world,
                _ -> world.isAlive(stranger),
                _ -> world.spawn(new Mark()),
                _ -> world.emit(new Hit(0)),
                _ -> selection.count(),
                _ -> hierarchy.parent(stranger),
                _ -> resources.get(Total.class),
                _ -> clock.setTimeScale(2),
                _ -> addHook.unsubscribe(),
                _ -> startHook.unsubscribe(),
                _ -> endHook.unsubscribe(),
                _ -> schedule.remove("sly"));
        form.write(schedule.system("sly"), ALL, (_, count, tick) -> {
            if (count == 0) {
                attempts.forEach(attempt ->
                        log.add(refused(CoreError.UNDECLARED_ACCESS, () -> attempt.accept((Frame) tick))
                                .hint()));
            }
            return count;
        });
        assertThat(frame())
                .hasSameSizeAs(attempts)
                .contains("Add .looksUp(Other.class), or run it on the calling thread.");
    }

    @Form.OnWorkers
    void declaredLookupsAndResourcesShowWhatEarlierSystemsWrote(Form form, int threads) {
        List<Entity> crowd = crowd(threads);
        Entity leader = world.spawn(new Other(0));
        world.hierarchy().attach(crowd.getFirst(), leader);
        schedule.system("lead").update(Other.class, (_, _) -> new Other(3));
        schedule.system("score").concurrent().writesResource(Total.class).run(frame -> frame.setResource(new Total(4)));
        form.write(
                schedule.system("follow").looksUp(Other.class).readsResource(Total.class),
                ALL,
                (_, count, tick) -> count
                        + tick.get(
                                        tick.target(crowd.getFirst(), Relation.PARENT)
                                                .orElseThrow(),
                                        Other.class)
                                .value()
                        + (int) tick.resource(Total.class).value());
        frame();
        assertThat(counts()).isEqualTo(crowdPlus(7));
    }

    @Test
    void missingResourceIsNamed() {
        schedule.system("read").run(frame -> frame.resource(Total.class));
        frameFailsWith(CoreError.MISSING_RESOURCE, "Total");
    }

    @Form.WithFrame
    void reductionsCombineInChunkOrderAndAnEmptyOneGivesItsIdentity(Form form, int threads) {
        record Least(long value) {}
        record Most(double value) {}
        record Trail(String text) {}
        crowd(threads);
        var least = Reduction.OfLong.min(Least.class, Least::new);
        var most = Reduction.OfDouble.max(Most.class, Most::new);
        var trail = Reduction.OfValue.of(Trail.class, new Trail(""), (a, b) -> new Trail(a.text() + b.text()));
        form.visit(schedule.system("fold").reduces(TOTAL, least, most, trail), ALL, (_, count, frame) -> {
            frame.count(TOTAL);
            frame.reduce(least, count.value() + 5L);
            frame.reduce(most, count.value() / 2.0);
            if (count.value() % 4000 == 0) {
                frame.reduce(trail, new Trail("" + count.value() / 4000));
            }
        });
        Supplier<List<Object>> results = () -> Stream.of(Total.class, Least.class, Most.class, Trail.class)
                .<Object>map(world.resources()::get)
                .toList();
        frame();
        assertThat(results.get())
                .containsExactly(new Total(CROWD), new Least(5), new Most((CROWD - 1) / 2.0), new Trail("0123456789"));
        world.clear();
        frame();
        assertThat(results.get())
                .containsExactly(
                        new Total(0), new Least(Long.MAX_VALUE), new Most(Double.NEGATIVE_INFINITY), new Trail(""));
    }

    @Test
    void randomNumbersIgnoreFormThreadsAndRowOrder() {
        int[] expected = drawn(1, "roll", 1, () -> {}, Form.UPDATE, 1);
        assertThat(drawn(1, "roll", 1, () -> {}, Form.UPDATE, 4)).isEqualTo(expected);
        assertThat(drawn(1, "roll", 1, () -> schedule.advance(0), Form.FOR_EACH, 1))
                .isEqualTo(expected);
        Runnable shuffle = () -> world.select(ALL).entities().stream()
                .filter(entity -> entity.index() % 3 == 0)
                .forEach(entity -> world.set(entity, new Mark()));
        assertThat(drawn(1, "roll", 1, shuffle, Form.CONCURRENT_FOR_EACH, 4)).isEqualTo(expected);
        assertThat(IntStream.of(expected).distinct().count()).isGreaterThan(CROWD * 9 / 10);
    }

    @Test
    void randomNumbersDependOnSeedNameAndStep() {
        assertThat(Stream.of(
                                drawn(1, "a", 1, () -> {}, Form.UPDATE, 1),
                                drawn(2, "a", 1, () -> {}, Form.UPDATE, 1),
                                drawn(1, "b", 1, () -> {}, Form.UPDATE, 1),
                                drawn(1, "a", 2, () -> {}, Form.UPDATE, 1))
                        .map(Arrays::hashCode))
                .doesNotHaveDuplicates();
    }

    @Test
    void drawByIndexIsTheEntitysOwnDraw() {
        world.spawnMany(3, Count.class, Count::new);
        schedule.system("roll")
                .forEach((entity, frame) -> log.add(""
                        + (frame.randomFloat() == frame.randomFloat(entity, 0)
                                && frame.randomFloat() == frame.randomFloat(entity, 1))));
        assertThat(frame()).containsExactly("true", "true", "true");
    }

    private int[] drawn(long seed, String name, int steps, Runnable before, Form form, int threads) {
        restart(World.builder().seed(seed), threads);
        world.spawnMany(CROWD, Count.class, Count::new);
        List<Entity> crowd = world.select(ALL).entities();
        before.run();
        form.write(
                schedule.system(name).in(Phase.FIXED_UPDATE),
                ALL,
                (_, _, tick) -> tick.randomInt(1000) * 1000 + tick.randomInt(1000));
        schedule.step(steps);
        return crowd.stream().mapToInt(entity -> world.get(entity, COUNT)).toArray();
    }
}
