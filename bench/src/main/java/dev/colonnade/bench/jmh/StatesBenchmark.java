package dev.colonnade.bench.jmh;

import com.sun.management.ThreadMXBean;
import dev.colonnade.bench.jmh.Bodies.Position;
import dev.colonnade.bench.jmh.Bodies.Velocity;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.Move;
import dev.colonnade.states.Pushdown;
import dev.colonnade.states.StateComponent;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import dev.colonnade.states.Transition;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** World states, state components and pushdown stacks. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up methods.
public class StatesBenchmark {
    private static final int ENTITIES = 1_000_000;
    private static final int HALF = ENTITIES / 2;
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    enum Stage {
        FIRST,
        SECOND
    }

    enum Attack {
        READY,
        WIND_UP,
        ACTIVE
    }

    enum Guard {
        IDLE,
        WALK,
        ATTACK,
        STUNNED
    }

    record Brain() {}

    private static final StateMachine<Stage> STAGE = StateMachine.of(Stage.class);
    private static final StateComponent<Attack> ATTACK = StateComponent.of(Attack.class);
    private static final Transition<Attack> BEGIN = ATTACK.transition(Attack.READY, Attack.WIND_UP);
    private static final Transition<Attack> CANCEL = ATTACK.transition(Attack.WIND_UP, Attack.READY);

    public static class Idle extends Running {
        @Param({"0", "100"})
        int machines;

        @Setup
        public void setUp() {
            start(0, 1);
            schedule.system("nothing").run(_ -> {});
            IntStream.range(0, machines).forEach(i -> States.install(schedule, STAGE.named("machine " + i)));
        }
    }

    /** A million entities, of which a level owns some, chosen and marked in random order. */
    public abstract static class Levels extends Running {
        private final Random random = new Random(1);
        States states;

        protected Levels() {}

        /** Fills the world up, and returns its entities shuffled. */
        List<Entity> fill() {
            Selection everyone = world.select(Query.all());
            Bodies.spawn(world, ENTITIES - everyone.count());
            List<Entity> entities = everyone.entities();
            Collections.shuffle(entities, random);
            return entities;
        }

        void install() {
            start(0, 1);
            states = States.install(schedule, STAGE);
        }

        void mark(List<Entity> entities, Stage stage) {
            entities.forEach(entity -> states.despawnOnExit(entity, STAGE, stage));
        }

        void leave() {
            states.requestForced(STAGE, Stage.FIRST);
            frame();
        }
    }

    public static class LargeLevel extends Levels {
        @Setup
        public void setUp() {
            install();
        }

        @Setup(Level.Iteration)
        public void refill() {
            world.clear();
            mark(fill().subList(0, HALF), Stage.FIRST);
        }
    }

    public static class SmallLevel extends Levels {
        private static final int OWNED = 100;

        @Param({"0", "900000"})
        int markedForOthers;

        private final Random random = new Random(2);
        private List<Entity> unmarked;

        @Setup
        public void setUp() {
            install();
            List<Entity> entities = fill();
            mark(entities.subList(0, markedForOthers), Stage.SECOND);
            unmarked = entities.subList(markedForOthers, ENTITIES);
        }

        /** Swaps each victim for a new entity, so that the next victims are scattered too. */
        @Setup(Level.Invocation)
        public void choose() {
            random.ints(0, unmarked.size())
                    .distinct()
                    .limit(OWNED)
                    .forEach(i -> states.despawnOnExit(
                            unmarked.set(i, world.spawn(new Position(0, 0, 0), new Velocity(0, 0, 0))),
                            STAGE,
                            Stage.FIRST));
        }
    }

    /** A third of the entities, scattered at random, move back and forth. */
    public static class Fighters extends Running {
        Selection everyone;
        boolean back;

        @Setup
        public void setUp() {
            start(0, 1);
            Random random = new Random(1);
            world.spawnMany(ENTITIES, Attack.class, _ -> random.nextInt(3) == 0 ? Attack.READY : Attack.ACTIVE);
            everyone = world.select(Query.all());
        }
    }

    /** Guards in four states, mixed at random. Each makes one move in every hundred frames. */
    public static class Guards extends Running {
        @Param({"1", "2"})
        int threads;

        @Setup
        public void setUp() {
            start(0, threads);
            world.spawnMany(ENTITIES, Brain.class, _ -> new Brain());
            Pushdown<Guard> guards = Pushdown.builder(Brain.class, Guard.class)
                    .startingIn(Guard.IDLE)
                    .state(Guard.IDLE, (guard, frame, _) -> isDue(guard, frame) ? Move.push(Guard.WALK) : Move.stay())
                    .state(
                            Guard.WALK,
                            (guard, frame, _) -> isDue(guard, frame) ? Move.replace(Guard.ATTACK) : Move.stay())
                    .state(
                            Guard.ATTACK,
                            (guard, frame, _) -> isDue(guard, frame) ? Move.replace(Guard.STUNNED) : Move.stay())
                    .state(Guard.STUNNED, (guard, frame, _) -> isDue(guard, frame) ? Move.pop() : Move.stay())
                    .install(schedule);
            Random random = new Random(1);
            List<Guard> all = List.of(Guard.values());
            world.select(Query.all()).forEach(guard -> {
                Guard state = all.get(random.nextInt(all.size()));
                if (state != Guard.IDLE) {
                    guards.push(guard, state);
                }
            });
            if (threads > 1) {
                guards.system().concurrent();
            }
        }

        private static boolean isDue(Entity guard, Frame frame) {
            return (guard.index() + (int) frame.step()) % 100 == 0;
        }
    }

    /** What the timed part allocated, summed over the samples. JMH's own profiler would count the set-up too. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Garbage {
        public long bytes;
    }

    /** A score is one frame in which no machine has a request. */
    @Benchmark
    public void idleFrame(Idle state) {
        state.frame();
    }

    /** A score is one despawned entity. */
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @Warmup(iterations = 8)
    @Measurement(iterations = 12)
    @OperationsPerInvocation(HALF)
    public void leaveLargeLevel(LargeLevel state, Garbage garbage) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        state.leave();
        garbage.bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    /** A score is the whole frame. */
    @Benchmark
    @Warmup(iterations = 6, time = 1)
    public void leaveSmallLevel(SmallLevel state) {
        state.leave();
    }

    /** A score is one entity of the selection. */
    @Benchmark
    @OperationsPerInvocation(ENTITIES)
    public int transition(Fighters state) {
        state.back = !state.back;
        return (state.back ? BEGIN : CANCEL).apply(state.everyone);
    }

    /** A score is one entity, with rollback on. */
    @Benchmark
    @Warmup(iterations = 6, time = 1)
    @OperationsPerInvocation(ENTITIES)
    public void pushdownTick(Guards state) {
        state.frame();
    }
}
