package dev.colonnade.scheduler.kernel;

import com.sun.management.ThreadMXBean;
import dev.colonnade.scheduler.lift.Program;
import dev.colonnade.scheduler.lift.Refusal;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Runs a vector loop on scratch rows, away from any frame, until the JIT has compiled it. Before that it boxes every
 * vector and is hundreds of times slower than scalar code, so a batch of calls that allocates nothing is the sign.
 */
final class WarmUp {
    private static final int ROWS = 128;
    private static final int CALLS_PER_BATCH = 32;
    // The pause leaves the processor to the frames and the compiler, which drops a method that is idle for 50 ms.
    private static final int PAUSE_MILLIS = 4;
    private static final int MAX_BATCHES = 4000;

    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private final RowLoop loop;
    private final Loops owner;
    // Shared like a chunk's, or the first real call would throw the compiled code away.
    private final Arena arena = Arena.ofShared();
    private final MemorySegment scratch;
    private final int[] offsets;
    private final long[] uniforms;
    private int batches;

    private WarmUp(Loops owner) {
        Program.Needs needs = owner.program().needs();
        this.owner = owner;
        this.loop = owner.vector();
        this.offsets = IntStream.range(0, needs.columns())
                .map(i -> i * ROWS * Long.BYTES)
                .toArray();
        this.scratch = arena.allocate((long) needs.columns() * ROWS * Long.BYTES, 64);
        this.uniforms = new long[needs.uniforms()];
    }

    /** One daemon thread for all loops, which ends when none is warming. */
    private static final class Background {
        static final ScheduledThreadPoolExecutor THREAD = new ScheduledThreadPoolExecutor(
                1, Thread.ofPlatform().name("colonnade-warm-up").daemon().factory());

        static {
            THREAD.setKeepAliveTime(100, TimeUnit.MILLISECONDS);
            THREAD.allowCoreThreadTimeOut(true);
        }
    }

    /** Returns at once, and later tells the loops how it went. */
    static void start(Loops loops) {
        later(loops, () -> new WarmUp(loops).runBatch());
    }

    private static void later(Loops loops, Runnable step) {
        Runnable guarded = () -> {
            try {
                step.run();
            } catch (RuntimeException | LinkageError e) {
                loops.giveUp(e instanceof Refusal refusal ? refusal.reason() : "its vector loop failed with " + e);
            }
        };
        var _ = Background.THREAD.schedule(guarded, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void runBatch() {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        for (int call = 0; call < CALLS_PER_BATCH; call++) {
            // Short and long runs, so that the compiled code expects both.
            loop.run(scratch, offsets, uniforms, call % 3, call % 4 == 0 ? VectorEmitter.MAX_SPAN + call % 3 : ROWS);
        }
        if (before < 0) {
            owner.giveUp("the JVM does not measure allocation, so it is unknown when vector code is ready");
        } else if (THREADS.getCurrentThreadAllocatedBytes() == before) {
            owner.handOver(loop);
        } else if (++batches == MAX_BATCHES) {
            owner.giveUp("its vector loop kept allocating, so the JIT lacks an instruction or the room for it");
        } else {
            later(owner, this::runBatch);
            return;
        }
        arena.close();
    }
}
