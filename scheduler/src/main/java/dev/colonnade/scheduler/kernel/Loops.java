package dev.colonnade.scheduler.kernel;

import dev.colonnade.scheduler.lift.Body;
import dev.colonnade.scheduler.lift.Lifter;
import dev.colonnade.scheduler.lift.Program;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The generated loops of one lambda, and how far their hand-over has come. All worlds in the process share them. */
final class Loops {
    // Below this a system has cost about a millisecond in all, and compiling vector code would never pay.
    private static final long HOT_ROWS = 200_000;
    // The first runs are the slowest, and need the processor and the compiler for the scalar loop.
    private static final int HOT_RUNS = 8;

    private static final ClassValue<Map<List<Class<?>>, Loops>> CACHE = new ClassValue<>() {
        @Override
        protected Map<List<Class<?>>, Loops> computeValue(Class<?> lambdaClass) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Program program;
    private final RowLoop scalar;
    private final Object emitting = new Object();
    private long rows;
    private long runs;
    private boolean hot;
    private @Nullable RowLoop vector;
    private volatile @Nullable RowLoop warm;
    private volatile @Nullable String failure;

    private Loops(Program program) {
        this.program = program;
        this.scalar = ScalarEmitter.emit(program);
    }

    /**
     * Returns the loops for a lambda's class and parameter types.
     *
     * @throws Refusal if it does not lift
     */
    static Loops of(Class<?> lambdaClass, Body body, List<Class<?>> types) {
        return CACHE.get(lambdaClass).computeIfAbsent(List.copyOf(types), _ -> new Loops(Lifter.lift(body, types)));
    }

    Program program() {
        return program;
    }

    RowLoop scalar() {
        return scalar;
    }

    /** Returns the vector loop, however cold. */
    RowLoop vector() {
        // Not this object's own lock, which a frame takes and so must never be held for long.
        synchronized (emitting) {
            if (vector == null) {
                vector = VectorEmitter.emit(program);
            }
            return vector;
        }
    }

    /** Returns the vector loop once it is fast. */
    @Nullable
    RowLoop warm() {
        return warm;
    }

    /** Returns why the vector loop will never be fast, once that is known. */
    @Nullable
    String failure() {
        return failure;
    }

    /** Counts a scalar run, and starts the warm-up when there have been enough. */
    synchronized void count(int runRows) {
        if (!hot && runs >= HOT_RUNS && rows >= HOT_ROWS) {
            hot = true;
            WarmUp.start(this);
        }
        runs++;
        rows += runRows;
    }

    void handOver(RowLoop loop) {
        warm = loop;
    }

    void giveUp(String reason) {
        failure = reason;
    }
}
