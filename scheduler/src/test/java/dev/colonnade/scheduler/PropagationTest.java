package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code propagate} runs. {@link Count} is the local value, and mostly {@link Other} the global one. */
class PropagationTest extends Scene {
    record Path(String text) {}

    record Height(float value) {}

    record Maybe(Other other, Optional<Mark> mark) implements Bundle {}

    enum Light {
        ON,
        OFF
    }

    private final AtomicInteger computed = new AtomicInteger();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void computesOnlyTheSubtreesBelowAChangeAndEachEntityOnce(boolean concurrent) {
        List<Entity> chain = tree(1, 1).reversed();
        SystemBuilder system = schedule.system("place");
        (concurrent ? system.concurrent() : system)
                .propagate(Relation.PARENT, Other.class, Count.class, _ -> counted(), (_, _) -> counted());
        assertThat(computedByAFrame()).isEqualTo(CROWD);
        assertThat(computedByAFrame()).isZero();
        world.set(chain.get(9), new Count(1));
        world.set(chain.get(4), new Count(1));
        assertThat(computedByAFrame()).isEqualTo(10);
        world.hierarchy().attach(chain.get(2), chain.getLast());
        assertThat(computedByAFrame()).isEqualTo(3);
    }

    @Test
    void rulesWithEffectsRunDepthFirstOnTheCallingThreadAndMayUseTheWorld() {
        restart(World.builder(), 4);
        List<Entity> nodes = IntStream.range(0, 7)
                .mapToObj(i -> world.spawn(new Count(i), new Other(0)))
                .toList();
        for (int[] edge : new int[][] {{4, 5}, {0, 5}, {3, 4}, {2, 1}}) {
            world.hierarchy().attach(nodes.get(edge[0]), nodes.get(edge[1]));
        }
        Thread caller = Thread.currentThread();
        Function<Count, Other> rule = own -> {
            failIf(Thread.currentThread() != caller || !world.isAlive(nodes.getFirst()));
            log.add("" + own.value());
            return new Other(0);
        };
        schedule.system("place")
                .propagate(Relation.PARENT, Other.class, Count.class, rule, (_, own) -> rule.apply(own));
        assertThat(frame()).containsExactly("5", "4", "3", "0", "1", "2", "6");
        assertThat(schedule.explain()).contains("depth-first", "add .concurrent()", "a Propagate.Root");
    }

    @Test
    void concurrentRulesShareALevelAmongTheWorkers() {
        tree(CROWD, 2);
        CountDownLatch both = new CountDownLatch(2);
        ThreadLocal<Boolean> arrived = ThreadLocal.withInitial(() -> {
            both.countDown();
            await(both);
            return true;
        });
        schedule.system("place")
                .concurrent()
                .propagate(
                        Relation.PARENT,
                        Other.class,
                        Count.class,
                        _ -> new Other(0),
                        (_, _) -> new Other(arrived.get() ? 1 : 0));
        frame();
        assertThat(both.getCount()).isZero();
    }

    @Test
    void pureRulesRunAsSimd() {
        schedule.close();
        schedule = Schedule.builder(world).threads(1).simd(Simd.EAGER).build();
        Entity last = world.spawn(new Count(1), new Other(0));
        for (int i = 0; i < 100; i++) {
            Entity parent = last;
            last = world.spawn(new Count(i), new Other(0));
            world.hierarchy()
                    .attach(
                            last,
                            i < 2 ? parent : world.hierarchy().parent(parent).orElseThrow());
        }
        summing(schedule.system("place"));
        frame();
        assertThat(world.get(last, Other.class)).isEqualTo(new Other(100));
        boolean hasVectors =
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        assertThat(schedule.explain())
                .contains("place: propagate; cannot throw, so rollback copies nothing; a level at a time")
                .contains("child rule: " + (hasVectors ? "SIMD" : "lifted, scalar"));
    }

    @Test
    void steadyFrameAllocatesNothingPerEntity() {
        List<Entity> nodes = tree(4, 1);
        schedule.close();
        // Vector code allocates until the JIT has compiled it.
        schedule = Schedule.builder(world).threads(1).simd(Simd.OFF).build();
        summing(schedule.system("place"));
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 200 && least > CROWD / 4; i++) {
            world.set(nodes.getFirst(), new Count(i));
            world.hierarchy().attach(nodes.getLast(), nodes.get(i % 2));
            long before = threads.getCurrentThreadAllocatedBytes();
            schedule.step(1);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isLessThanOrEqualTo(CROWD / 4);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void failureIsTheFirstOfItsLevelAndWithoutRollbackKeepsTheLevelsAbove(int threads) {
        List<Entity> nodes = tree(CROWD, threads);
        world.set(nodes.getFirst(), new Count(7));
        schedule.system("place")
                .rollback(false)
                .propagate(Relation.PARENT, Other.class, Count.class, own -> new Other(own.value()), (parent, own) -> {
                    if (own.value() % 10_000 == 0) {
                        throw new IllegalStateException("at " + own.value());
                    }
                    return parent;
                });
        assertThat(failedFrame()).hasRootCauseMessage("at 10000").hasNoSuppressedExceptions();
        assertThat(IntStream.of(0, 1, 10_000, 15_000)
                        .mapToObj(i -> world.get(nodes.get(i), Other.class).value()))
                .containsExactly(7, 7, 0, 7);
    }

    @Test
    void invalidResultRollsEveryLevelBack() {
        world.define(Component.of(Other.class)
                .validatedBy(other -> other.value() < 3 ? List.of() : List.of(new Issue("value", "too deep"))));
        Entity root = world.spawn(new Count(2), new Other(0));
        world.hierarchy().attach(world.spawn(new Count(1), new Other(0)), root);
        summing(schedule.system("place"));
        frameFailsWith(CoreError.INVALID_VALUE, "too deep");
        assertThat(world.get(root, Other.class)).isEqualTo(new Other(0));
    }

    @Test
    void referencesPropagateInLevels() {
        List<Entity> nodes = tree(100, 4);
        world.select(ALL).set(new Path(""));
        schedule.system("name")
                .concurrent()
                .propagate(
                        Relation.PARENT,
                        Path.class,
                        Count.class,
                        _ -> new Path("root"),
                        (parent, own) -> new Path(parent.text() + "/" + own.value()));
        frame();
        assertThat(world.get(nodes.get(20_001), Path.class)).isEqualTo(new Path("root/1/200/20001"));
    }

    @Test
    void oneTypeCanBeBothValues() {
        List<Entity> nodes = tree(4, 1);
        schedule.system("sum")
                .propagate(
                        Relation.PARENT,
                        Count.class,
                        Count.class,
                        own -> own,
                        (parent, own) -> new Count(10 * parent.value() + own.value()));
        frame();
        assertThat(world.get(nodes.get(5), Count.class)).isEqualTo(new Count(15));
    }

    @Test
    void anotherNanIsNoChangeButAnotherZeroIs() {
        Entity nan = world.spawn(new Count(0x7FC0_0001), new Height(Float.NaN));
        Entity zero = world.spawn(new Count(0), new Height(0));
        Query changed = ALL.changed(Height.class);
        schedule.system("place")
                .propagate(
                        Relation.PARENT,
                        Height.class,
                        Count.class,
                        own -> new Height(Float.intBitsToFloat(own.value())),
                        (parent, _) -> parent);
        schedule.system("watch").where(changed).forEach((entity, _) -> log.add(entity.toString()));
        frame();
        world.set(nan, new Count(0x7FC0_0002));
        world.set(zero, new Count(Integer.MIN_VALUE));
        assertThat(frame()).containsExactly(zero.toString());
    }

    @Test
    void whereCanLeaveDisabledEntitiesOutUntilTheyAreEnabled() {
        List<Entity> chain = tree(1, 1);
        summing(schedule.system("place").where(ALL.without(Disabled.class)));
        frame();
        world.set(chain.get(2), new Disabled());
        frame();
        assertThat(world.get(chain.get(3), Other.class)).isEqualTo(new Other(3));
        world.remove(chain.get(2), Disabled.class);
        frame();
        assertThat(world.get(chain.get(3), Other.class)).isEqualTo(new Other(6));
    }

    @Test
    void whatCannotBeFollowedIsRefusedBeforeAnyFrame() {
        for (Query where : List.of(ALL.changed(Mark.class), ALL.added(Mark.class), ALL.parentHas(Mark.class))) {
            summing(schedule.system("bad").where(where));
            assertThat(refused(CoreError.INVALID_ARGUMENT, this::frame)).hasMessageContaining("Drop that term");
            schedule.remove("bad");
        }
        schedule.system("bad")
                .where(ALL.is(Light.ON))
                .propagate(Relation.PARENT, Light.class, Count.class, _ -> Light.OFF, (parent, _) -> parent);
        assertThat(refused(CoreError.INVALID_ARGUMENT, this::frame)).hasMessageContaining("a value that it computes");
        schedule.remove("bad");
        schedule.system("bad").propagate(Relation.PARENT, Maybe.class, Count.class, _ -> null, (parent, _) -> parent);
        assertThat(refused(CoreError.NOT_A_COMPONENT, this::frame)).hasMessageContaining("Optional");
    }

    /** Starts again with a crowd that forms one tree, and returns it level by level. */
    private List<Entity> tree(int fanOut, int threads) {
        crowd(threads);
        world.select(ALL).set(new Other(0));
        List<Entity> nodes = world.select(ALL).sortedBy(COUNT).entities();
        IntStream.range(1, CROWD).forEach(i -> world.hierarchy().attach(nodes.get(i), nodes.get((i - 1) / fanOut)));
        return nodes;
    }

    private static void summing(SystemBuilder system) {
        system.propagate(
                Relation.PARENT,
                Other.class,
                Count.class,
                own -> new Other(own.value()),
                (parent, own) -> new Other(parent.value() + own.value()));
    }

    private int computedByAFrame() {
        computed.set(0);
        frame();
        return computed.get();
    }

    private Other counted() {
        return new Other(computed.incrementAndGet());
    }
}
