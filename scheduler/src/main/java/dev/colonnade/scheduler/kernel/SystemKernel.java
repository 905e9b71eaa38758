package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.pass.ChunkKernel;
import dev.colonnade.core.pass.ChunkRows;
import dev.colonnade.core.pass.LambdaPass;
import dev.colonnade.core.pass.StagedLookups;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.Tick;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Program;
import dev.colonnade.scheduler.lift.Body;
import dev.colonnade.scheduler.lift.Lifter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The lifted form of one system: its lambda's plans, bound to what this instance captured and to one world. */
public final class SystemKernel implements ChunkKernel {
    private final Plans plans;
    private final UniformValues.Inputs inputs;

    /** Why no vector code may run, if none may. */
    private final @Nullable String obstacle;

    private final Script script = new Script();
    private final Race race = new Race();
    private final AtomicInteger exited = new AtomicInteger();
    private @Nullable Plan vector;
    private final Searches searches = new Searches(this);

    // These describe the current run, or the last.
    private int rows;
    private boolean tooManyPasses;
    private boolean safe;
    private boolean racing;

    /** Whether the lambda has been called, and may have changed what the script read. */
    private volatile boolean stale;

    private SystemKernel(Lifter.Subject subject, StagedLookups lookups, Simd simd) {
        this.plans = Plans.of(subject);
        List<@Nullable Object> captured = new ArrayList<>(subject.body().captured());
        for (Body validator : subject.validators().values()) {
            captured.addAll(validator.captured());
        }
        this.inputs = new UniformValues.Inputs(captured, lookups);
        this.obstacle = SimdSupport.obstacle(simd);
        this.vector = obstacle == null && simd == Simd.EAGER ? plans.vector() : null;
    }

    /**
     * Lifts the lambda of a pass.
     *
     * @throws dev.colonnade.scheduler.lift.Refusal if no row could do without the lambda
     */
    public static SystemKernel of(
            LambdaPass pass,
            Class<?> functionalInterface,
            Object lambda,
            List<Class<?>> types,
            StagedLookups lookups,
            Simd simd) {
        Set<Class<?>> sparse = new HashSet<>();
        for (ComponentType type : pass.components()) {
            if (type.sparse) {
                sparse.add(type.layout.type());
            }
        }
        return of(sparse, pass.written(), functionalInterface, lambda, types, lookups, simd);
    }

    /** The same for any rows, given the types that are not in their columns and the components that are replaced. */
    public static SystemKernel of(
            Set<Class<?>> sparse,
            List<ComponentType> written,
            Class<?> functionalInterface,
            Object lambda,
            List<Class<?>> types,
            StagedLookups lookups,
            Simd simd) {
        Map<Class<?>, Body> validators = new LinkedHashMap<>();
        for (ComponentType type : written) {
            if (type.validated) {
                validators.put(
                        type.layout.type(), new Body(type.descriptor.validator().orElseThrow()));
            }
        }
        return new SystemKernel(
                new Lifter.Subject(
                        new Body(lambda), functionalInterface, types, sparse, validators, lookups.hasIdentities()),
                lookups,
                simd);
    }

    /**
     * Gets ready for one run of the system, on the calling thread: reads the values that are the same for every row,
     * and changes to vector code if that has become fast. Returns false if the run must be left to the lambda.
     */
    public boolean prepare(Tick tick, long randomKey, int runRows, boolean rehearsing) {
        safe = true;
        racing = false;
        searches.clear();
        if (runRows == 0) {
            return true;
        }
        if (vector == null && obstacle == null) {
            vector = plans.warm;
            plans.count(runRows);
        }
        rows = runRows;
        exited.setPlain(0);
        if (stale) {
            stale = false;
        }
        inputs.set(tick, randomKey, !rehearsing && !plans.program.arrayWrites().isEmpty());
        Plan plan = plan();
        inputs.rowsToCopyFor = rehearsing ? 0 : runRows;
        tooManyPasses = !plans.distrusted && !script.write(plan, inputs);
        inputs.rowsToCopyFor = 0;
        if (plans.distrusted || tooManyPasses || script.commonExit() < 0) {
            exited.setPlain(runRows);
            return false;
        }
        safe = plan.checked && plan.canWorkInPlace && !script.mayExit();
        boolean listsNeighbours = plans.searchesGrid && (rehearsing || !searches.choose(script, runRows));
        racing = plan.checked && (listsNeighbours || (vector == null && (obstacle != null || plans.failure != null)));
        return true;
    }

    @Override
    public boolean isSafe() {
        return safe;
    }

    /** Gives back the memory that the run's walks took. */
    public void endRun() {
        searches.end();
        inputs.lookups.endRun();
    }

    /** Returns whether it searches a grid, which a run may do for all its rows before any of them changes. */
    public boolean searchesGrid() {
        return plans.searchesGrid;
    }

    /** Returns the searches that are to be done, in this order, before the prepared run. */
    public List<CellOrder> searchesAhead() {
        return searches.ahead;
    }

    /** Returns whether a lambda that is given no frame can do nothing but return or throw. */
    public boolean hasNoEffects() {
        return !plans.distrusted && plans.program.exits().onlyDefer();
    }

    /** Returns whether this run will not call the lambda, and so needs no frame. */
    public boolean needsNoFrame() {
        return safe && !racing;
    }

    @Override
    public void run(ChunkRows chunk) {
        if (!safe && plans.distrusted) {
            chunk.copyForRollback();
            chunk.callLambda(0, chunk.size());
        } else if (racing) {
            race(chunk);
        } else {
            StripRunner.of(chunk).run(this, script);
        }
    }

    @Override
    public void lambdaRuns() {
        if (!safe && !plans.program.exits().onlyDefer()) {
            markStale();
        }
    }

    /** Starts compiling the vector code now, and returns what completes when that has ended. */
    public CompletableFuture<?> warmUp() {
        return vector == null && obstacle == null && !plans.distrusted
                ? plans.warmUp()
                : CompletableFuture.completedFuture(null);
    }

    /** Returns a kernel that goes through the motions of the prepared run, for the JIT's sake, and changes nothing. */
    public ChunkKernel rehearsal() {
        Script diverted = new Script();
        boolean usable = diverted.write(plan(), inputs) && diverted.commonExit() == 0;
        diverted.divertArrayWrites();
        return new ChunkKernel() {
            @Override
            public void run(ChunkRows chunk) {
                if (usable && !plans.distrusted) {
                    StripRunner.of(chunk).rehearse(SystemKernel.this, script, diverted);
                }
            }

            @Override
            public boolean isSafe() {
                return true;
            }
        };
    }

    /** Returns why the system will never run as SIMD, as far as that is known before it has run. */
    public Optional<String> whyNoSimd() {
        return Optional.ofNullable(obstacle);
    }

    /** Returns whether vector code does the system's work now. */
    public boolean isSimd() {
        return vector != null && !plans.distrusted && !(racing && race.lambdaLeads());
    }

    /** Returns what rollback copies, given the words for a copy of the written types. */
    public String describeRollback(String copies) {
        Node possible = plans.program.exits().possible();
        if (!possible.isConstant()) {
            return copies + " only in a run whose checks fail";
        }
        return possible.bits() == 0 ? "cannot throw, so rollback copies nothing" : copies;
    }

    /** Returns a line on how the system runs now and why, and then one on its stages and on each kind of exit. */
    public List<String> describe() {
        if (plans.distrusted) {
            return List.of("not lifted: its kernel disagreed with its lambda, so the class file is not the code that"
                    + " runs; restart the program, without agents that rewrite classes");
        }
        List<String> lines = new ArrayList<>(List.of(status()));
        Plan plan = plan();
        String stages = plan.describeStages();
        if (stages.contains(",") || stages.contains("(") || plan.walks.length > 0) {
            lines.add("stages: " + stages);
        }
        if (vector != null) {
            lines.addAll(searches.describe(plan));
        }
        boolean hasValues = script.hasPlan() && script.plan() == plan;
        for (Program.Cause cause : plan.program.exits().causes()) {
            Node when = cause.possible();
            if (when.isConstant() ? when.bits() != 0 : hasValues && script.values.bits[plan.places.slot(when)] != 0) {
                lines.add("calls the lambda where " + cause.reason());
            }
        }
        if (tooManyPasses) {
            lines.add("calls the lambda where its loops take over 65,536 passes in all; use a columns system");
        }
        if (exited.get() > 0) {
            lines.add("the last run called the lambda for up to " + exited.get() + " of " + rows + " rows");
        }
        return lines;
    }

    Script script() {
        return script;
    }

    @Nullable
    CellOrder[] orders() {
        return searches.byWalk;
    }

    StagedLookups lookups() {
        return inputs.lookups;
    }

    /** Reads the uniform values anew, into a thread's own script. Returns whether that is of any use. */
    boolean write(Script own, Plan plan) {
        return own.write(plan, inputs);
    }

    boolean isStale() {
        return stale;
    }

    void markStale() {
        stale = true;
    }

    void countExits(int count) {
        exited.addAndGet(count);
    }

    void distrust() {
        plans.distrusted = true;
    }

    private Plan plan() {
        return vector != null ? vector : script.hasPlan() ? script.plan() : plans.scalar();
    }

    private String status() {
        if (vector != null) {
            return isSimd() ? "SIMD" : "SIMD, but the lambda's own loop is quicker, and runs";
        }
        String reason = obstacle != null ? "SIMD is off because " + obstacle : plans.failure;
        if (reason == null) {
            return "lifted, scalar until its vector loop is warm";
        }
        return "lifted, scalar: " + reason + (race.lambdaLeads() ? "; the lambda's own loop is quicker, and runs" : "");
    }

    private void race(ChunkRows chunk) {
        Race.Turn turn = race.next();
        boolean timed = turn == Race.Turn.TIMED_KERNEL || turn == Race.Turn.TIMED_LAMBDA;
        // Outside the timing, and whoever runs, so that the choice does not decide whether a frame fits its budget.
        if (script.mayExit()) {
            chunk.copyForRollback();
        }
        long start = timed ? System.nanoTime() : 0;
        if (turn == Race.Turn.KERNEL || turn == Race.Turn.TIMED_KERNEL) {
            StripRunner.of(chunk).run(this, script);
        } else {
            lambdaRuns();
            chunk.callLambda(0, chunk.size());
        }
        if (timed) {
            race.record(turn, System.nanoTime() - start, chunk.size());
        }
    }
}
