package dev.colonnade.scheduler.system;

import dev.colonnade.core.Query;
import dev.colonnade.core.conflict.Conflicts;
import dev.colonnade.core.pass.EnterTracker;
import dev.colonnade.core.pass.LambdaPass;
import dev.colonnade.core.pass.OrderedPass;
import dev.colonnade.core.pass.Pass;
import dev.colonnade.core.pass.StagedLookups;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.ForEach;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.kernel.SystemKernel;
import dev.colonnade.scheduler.lift.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A system that has joined a world: its declarations are made, and its loop is built. */
public final class LiveSystem {
    /** The {@code onEntityEnter} callbacks of one query. */
    public record EnterCallbacks(EnterTracker enterTracker, List<ForEach.Of0> callbacks) {}

    public final Definition definition;
    public final String name;
    public final SystemBinding binding;
    public final SystemBinding.Mode mode;
    public final String[] groups;
    public final ReductionTotals reductionTotals;

    /** The work per chunk, or null if the system is one task. */
    public final @Nullable Pass pass;

    /** The pass as one task, if the system has an order. */
    public final @Nullable OrderedPass ordered;

    /** The lifted form of an update or a forEach, if it has one. */
    public final @Nullable SystemKernel kernel;

    /** Why an update or a forEach has none. */
    public @Nullable String notLifted;

    public final @Nullable LivePropagation propagation;

    /** The work of a system that has neither a pass nor a propagation. */
    public final Consumer<Frame> task;

    public final List<EnterCallbacks> enterCallbacks;

    /** Replaced for the frames that somebody watches. */
    public Meter meter = Meter.NONE;

    private LiveSystem(Definition definition, SystemBinding binding, Simd simd) {
        this.definition = definition;
        this.name = definition.name;
        this.binding = binding;
        this.mode = definition.mode();
        this.groups = definition.groups.toArray(new String[0]);
        this.reductionTotals = new ReductionTotals(definition.reductions, binding.hasIdentities());
        declare();
        Query where = Query.all();
        for (Query query : definition.where) {
            where = Pass.both(where, query);
        }
        this.pass = switch (definition.body) {
            case Body.Updating body ->
                LambdaPass.updating(binding, where, body.functionalInterface(), body.function(), body.types());
            case Body.Visiting body ->
                LambdaPass.visiting(
                        binding,
                        where,
                        body.functionalInterface(),
                        body.function(),
                        body.types(),
                        definition.ordering != null);
            case Body.Walking body -> Pass.walking(binding, where, body.visitor());
            case Body.Columns body ->
                Pass.columns(
                        binding,
                        Pass.both(body.query(), where),
                        (rows, frame) -> body.function().accept(rows, (Frame) frame));
            case null, default -> null;
        };
        this.ordered = pass == null || definition.ordering == null
                ? null
                : new OrderedPass(binding, pass, definition.ordering.field(), definition.ordering.descending());
        this.kernel = pass instanceof LambdaPass lambda && definition.body instanceof Body.PerRow body
                ? lift(body, lambda, simd)
                : null;
        this.propagation = definition.body instanceof Body.Propagating body
                ? new LivePropagation(body, binding, where, definition.concurrent, simd)
                : null;
        if (definition.requiresSimd) {
            requireSimd();
        }
        this.task = definition.body instanceof Body.Running body ? body.function() : _ -> {};
        this.enterCallbacks = enterCallbacks(where);
        if (definition.body instanceof Body.PerRow && ordered == null) {
            binding.visitsEntities();
        }
        if (binding.isSharded()) {
            definition.checkShardable(binding.seen.isUsed());
        }
        if (isWorker() && binding.writesIdentity()) {
            throw definition.invalid(
                    "writes the identity, which other threads read for random numbers and orders",
                    "Take the identity as a later parameter, outside the bundle that is replaced.");
        }
        Optional<String> raced = Conflicts.racingLookup(binding);
        if (raced.isPresent()) {
            throw definition.invalid(
                    "both writes " + raced.get()
                            + " and reads it on other entities, so the result would depend on the order of chunks",
                    "Write to a second component, or run it on the calling thread.");
        }
    }

    /** Joins a world, or throws and leaves no reader behind. */
    public static LiveSystem join(Definition definition, WorldInternals internals, Simd simd) {
        definition.check();
        SystemBinding binding = internals.bind(definition.name, definition.mode());
        try {
            return new LiveSystem(definition, binding, simd);
        } catch (RuntimeException | Error e) {
            binding.retire();
            throw e;
        }
    }

    public boolean isWorker() {
        return mode != SystemBinding.Mode.CALLING_THREAD;
    }

    /** Returns whether all that the system does is compute each row from itself, so that it can be fused. */
    public boolean staysInItsRow() {
        return kernel != null
                && !kernel.searchesGrid()
                && definition.body instanceof Body.Updating
                && enterCallbacks.isEmpty()
                && definition.reductions.isEmpty()
                && !Conflicts.readsOtherEntities(binding);
    }

    public Stream<SystemKernel> kernels() {
        return propagation == null ? Stream.ofNullable(kernel) : propagation.kernels();
    }

    public void retire() {
        binding.retire();
        for (EnterCallbacks entry : enterCallbacks) {
            entry.enterTracker().release();
        }
    }

    private @Nullable SystemKernel lift(Body.PerRow body, LambdaPass lambda, Simd simd) {
        if (ordered != null) {
            notLifted = "it visits its rows one at a time, in an order; drop the order if the result does not need it";
            return null;
        }
        try {
            return SystemKernel.of(
                    lambda,
                    body.functionalInterface(),
                    body.function(),
                    body.types(),
                    new StagedLookups(binding),
                    simd);
        } catch (Refusal refusal) {
            notLifted = refusal.reason();
            return null;
        }
    }

    private void requireSimd() {
        String reason = propagation != null
                ? propagation.whyNoSimd().orElse(null)
                : kernel == null ? notLifted : kernel.whyNoSimd().orElse(null);
        if (reason != null) {
            throw definition.invalid("requires SIMD, but " + reason, "Remove that cause, or drop .requireSimd().");
        }
    }

    private void declare() {
        binding.rollback(
                definition.rollback, !definition.rollback && !isWorker() && definition.body instanceof Body.Running);
        for (var declaration : definition.declarations) {
            declaration.accept(binding);
        }
        for (Query query : definition.queries) {
            binding.selects(query);
        }
        for (var resource : definition.resourcesRead) {
            binding.readsResource(resource);
        }
        for (var resource : definition.resourcesWritten) {
            binding.writesResource(resource);
        }
        for (var reduction : definition.reductions) {
            binding.produces(reduction.resource());
        }
    }

    private List<EnterCallbacks> enterCallbacks(Query where) {
        Map<Query, EnterCallbacks> byQuery = new LinkedHashMap<>();
        for (Definition.OnEnter entry : definition.onEnter) {
            byQuery.computeIfAbsent(
                            entry.query() == null ? bodyQuery(where) : entry.query(),
                            query -> new EnterCallbacks(new EnterTracker(binding, query), new ArrayList<>()))
                    .callbacks()
                    .add(entry.callback());
        }
        return List.copyOf(byQuery.values());
    }

    private Query bodyQuery(Query where) {
        if (pass != null) {
            return pass.query();
        }
        if (definition.body instanceof Body.Propagating body) {
            return where.with(body.global(), body.local()).includingDisabled();
        }
        return definition.where.isEmpty() && !definition.queries.isEmpty() ? definition.queries.getFirst() : where;
    }
}
