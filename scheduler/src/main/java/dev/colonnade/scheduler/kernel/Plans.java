package dev.colonnade.scheduler.kernel;

import dev.colonnade.memory.ClassCache;
import dev.colonnade.scheduler.graph.Program;
import dev.colonnade.scheduler.graph.Walk;
import dev.colonnade.scheduler.lift.Body;
import dev.colonnade.scheduler.lift.Lifter;
import dev.colonnade.scheduler.lower.Lowering;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The scalar and the vector plan of one lambda, and how far their hand-over has come. All worlds share them. */
final class Plans {
    // Below this a system has cost about a millisecond in all, and compiling vector code would never pay.
    private static final long HOT_ROWS = 200_000;
    // The first runs are the slowest, and need the processor and the compiler for the scalar stages.
    private static final int HOT_RUNS = 8;

    private static final int LONGEST_SCALAR_STAGE = 160;

    // Longer vector stages run no faster, and at a few hundred operations the JIT has no room to inline the Vector API.
    private static final int LONGEST_STAGE = 80;
    private static final int SHORTENED_STAGE = 20;

    private static final ClassCache<Map<List<Object>, Plans>> CACHE = new ClassCache<>(_ -> new ConcurrentHashMap<>());

    final Program program;
    final boolean searchesGrid;
    private final Object generating = new Object();
    private @Nullable Plan scalar;
    private @Nullable Plan vector;
    private int longestVectorStage = LONGEST_STAGE;
    private long rows;
    private long runs;
    private @Nullable CompletableFuture<?> warming;

    /** The vector plan, once it is fast. */
    volatile @Nullable Plan warm;

    /** Why the vector plan will never be fast, once that is known. */
    volatile @Nullable String failure;

    /** Whether a plan has disagreed with the lambda, so that none is used again. */
    volatile boolean distrusted;

    private Plans(Program program) {
        this.program = program;
        boolean searches = false;
        for (Walk walk : Walk.allOf(program)) {
            searches |= walk.kind() != Walk.Kind.LINKS;
        }
        this.searchesGrid = searches;
    }

    /**
     * Returns the plans for a body's class, its types and their storage.
     *
     * @throws dev.colonnade.scheduler.lift.Refusal if it does not lift
     */
    static Plans of(Lifter.Subject subject) {
        List<Class<?>> classes = new ArrayList<>(subject.types());
        for (Map.Entry<Class<?>, Body> validator : subject.validators().entrySet()) {
            classes.addAll(List.of(validator.getKey(), validator.getValue().type()));
        }
        Class<?> body = subject.body().type();
        return CACHE.get(ClassCache.shortestLived(body, classes))
                .computeIfAbsent(
                        List.of(
                                body,
                                subject.functionalInterface(),
                                classes,
                                subject.sparse(),
                                subject.hasIdentities()),
                        _ -> new Plans(Lifter.lift(subject)));
    }

    synchronized Plan scalar() {
        if (scalar == null) {
            scalar = StagePlanner.plan(program, false, LONGEST_SCALAR_STAGE);
        }
        return scalar;
    }

    /** Returns the vector plan, however cold. */
    Plan vector() {
        // Not this object's own lock, which a frame takes and so must never be held for long.
        synchronized (generating) {
            if (vector == null) {
                vector = StagePlanner.plan(
                        Lowering.forVectors(program, VectorApi.open() / Long.BYTES), true, longestVectorStage);
            }
            return vector;
        }
    }

    /** Has the vector plan made anew with shorter stages, unless that would leave a stage of this length as it is. */
    boolean shortenStages(int length) {
        synchronized (generating) {
            if (longestVectorStage == SHORTENED_STAGE || length <= SHORTENED_STAGE) {
                return false;
            }
            longestVectorStage = SHORTENED_STAGE;
            vector = null;
            return true;
        }
    }

    /** Counts a scalar run, and starts the warm-up when there have been enough. */
    synchronized void count(int runRows) {
        if (runs >= HOT_RUNS && rows >= HOT_ROWS) {
            var _ = warmUp();
        }
        runs++;
        rows += runRows;
    }

    /** Starts warming the vector plan, unless that has been done, and returns what completes when it has ended. */
    synchronized CompletableFuture<?> warmUp() {
        if (warming == null) {
            warming = WarmUp.start(this);
        }
        return warming;
    }
}
