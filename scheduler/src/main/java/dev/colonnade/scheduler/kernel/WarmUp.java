package dev.colonnade.scheduler.kernel;

import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Program;
import dev.colonnade.scheduler.lift.Refusal;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan's vector stages on scratch rows, away from any frame, until the JIT has compiled them. Before that a stage
 * boxes every vector and is hundreds of times slower than scalar code, so calls that allocate nothing are the sign.
 */
final class WarmUp implements Runnable {
    private static final int ROWS = 64;
    private static final int CALLS_PER_BATCH = 32;

    /** HotSpot first compiles a method after 200 calls, and after several times as many while it is busy. */
    private static final int CALLS_BEFORE_COMPILING = 1500;

    // The pause leaves the processor to the frames and the compiler, which drops a method that is idle for 50 ms.
    private static final int PAUSE_MILLIS = 3;

    /** By then an idle JIT has long been asked. Later batches mostly wait for it, and are small in case they wait in vain. */
    private static final int FULL_BATCHES = 300;

    private static final int CALLS_PER_SMALL_BATCH = 4;
    private static final int MAX_BATCHES_PER_STAGE = 8000;

    /** Where the JVM does not count allocation: compiled code takes less than this per operation and row. */
    private static final int COMPILED_NANOS = 1;

    /** Weak, so that a mod which is unloaded meanwhile does not stay in memory. */
    private final WeakReference<Plans> owner;

    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private final Strip strip = new Strip();
    private final Deque<Cold> cold = new ArrayDeque<>();
    private @Nullable Arena arena;
    private MemorySegment buffer = MemorySegment.NULL;
    private int batches;

    private record Cold(
            Stage stage, int operations, @Nullable Candidates candidates) {}

    private WarmUp(Plans plans) {
        this.owner = new WeakReference<>(plans);
    }

    /** One daemon thread for all plans, which ends when none is warming. */
    private static final class Background {
        static final ScheduledThreadPoolExecutor THREAD = new ScheduledThreadPoolExecutor(1, task -> {
            Thread thread = Thread.ofPlatform()
                    .name("colonnade-warm-up")
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .unstarted(task);
            thread.setContextClassLoader(null);
            return thread;
        });

        static {
            THREAD.setKeepAliveTime(100, TimeUnit.MILLISECONDS);
            THREAD.allowCoreThreadTimeOut(true);
        }
    }

    /** Returns at once, and later tells the plans how it went. */
    static CompletableFuture<?> start(Plans plans) {
        WarmUp warmUp = new WarmUp(plans);
        Background.THREAD.execute(warmUp);
        return warmUp.ended;
    }

    /**
     * Calls the generated scalar stages, on no rows, as often as makes the JIT compile them. Otherwise the first tens
     * of thousands of rows would be interpreted, in the first frame or the first to take a rare branch.
     */
    static void prime(List<Step.Run> stages, Places places) {
        Strip empty = new Strip();
        empty.reserve(places.columnCounts);
        empty.bits = new long[places.uniforms.size()];
        empty.objects = new Object[empty.bits.length];
        for (Step.Run run : stages) {
            boolean generated =
                    !run.isVector && !(run.stage instanceof Transfers.Lookup || run.stage instanceof WalkStage);
            for (int call = 0; generated && call < CALLS_BEFORE_COMPILING; call++) {
                Objects.requireNonNull(run.stage).run(empty, 0, 0);
            }
        }
    }

    @Override
    public void run() {
        Plans plans = owner.get();
        try {
            if (plans != null && advance(plans)) {
                var _ = Background.THREAD.schedule(this, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
                return;
            }
        } catch (RuntimeException | Error e) {
            Objects.requireNonNull(plans).failure =
                    e instanceof Refusal refusal ? refusal.reason() : "its vector loop failed with " + e;
        }
        ended.complete(null);
        if (arena != null) {
            arena.close();
        }
    }

    /** Takes one step, and returns whether more are needed. */
    private boolean advance(Plans plans) {
        if (arena == null) {
            prepare(plans.vector());
        }
        while (!cold.isEmpty() && isCompiled(cold.getFirst())) {
            cold.removeFirst();
            batches = 0;
        }
        if (cold.isEmpty()) {
            plans.warm = plans.vector();
        } else if (++batches == MAX_BATCHES_PER_STAGE && plans.shortenStages(cold.getFirst().operations)) {
            prepare(plans.vector());
        } else if (batches == MAX_BATCHES_PER_STAGE) {
            plans.failure = "its vector loop kept allocating, so the JIT lacks an instruction or the room for it";
        }
        return plans.warm == null && plans.failure == null;
    }

    @SuppressWarnings("MustBeClosedChecker") // The last step closes the arena.
    private void prepare(Plan plan) {
        int columns = Program.closure(plan.program.roots()).stream()
                .filter(node -> node.op() == Op.LOAD || node.op() == Op.STORE)
                .map(Node::column)
                .mapToInt(column -> column.index() + 1)
                .max()
                .orElse(0);
        // Both kinds of memory that a stage will meet, or the first real call would throw the compiled code away.
        arena = arena == null ? Arena.ofShared() : arena;
        strip.data = arena.allocate((long) columns * ROWS * Long.BYTES, 64);
        buffer = Arena.ofAuto().allocate(strip.data.byteSize(), 64);
        strip.offsets =
                IntStream.range(0, columns).map(i -> i * ROWS * Long.BYTES).toArray();
        strip.targetOffsets = strip.offsets;
        strip.bits = new long[plan.places.uniforms.size()];
        strip.reserve(plan.places.columnCounts);

        cold.clear();
        batches = 0;
        for (Step.Run run : plan.stages) {
            if (run.isVector) {
                Candidates candidates = null;
                for (WalkStage walk : plan.walks) {
                    if (walk.lanes != null && walk.lanes.stage() == run.stage) {
                        candidates = Candidates.sample(walk, ROWS);
                    }
                }
                cold.add(new Cold(Objects.requireNonNull(run.stage), run.nodes.size() + run.loads.size(), candidates));
            }
        }
    }

    private boolean isCompiled(Cold next) {
        strip.candidates = next.candidates;
        // A search branches on whether all of a vector's rows have left its loop.
        for (int i = 0; next.candidates != null && i < strip.ints.length; i++) {
            Arrays.fill(strip.ints[i], 0, ROWS, 1);
            Arrays.fill(strip.ints[i], ROWS / 2, ROWS, 0);
        }
        int calls = batches < FULL_BATCHES ? CALLS_PER_BATCH : CALLS_PER_SMALL_BATCH;
        long before = SimdSupport.allocatedBytes();
        long start = System.nanoTime();
        for (int call = 0; call < calls; call++) {
            strip.target = call % 2 == 0 ? strip.data : buffer;

            // Short and long runs, so that the compiled code expects both.
            next.stage.run(strip, 0, call % 4 == 0 ? 1 + call % 3 : ROWS - call % 3);
        }
        return before >= 0
                ? SimdSupport.allocatedBytes() == before
                : System.nanoTime() - start < (long) COMPILED_NANOS * calls * ROWS * next.operations;
    }
}
