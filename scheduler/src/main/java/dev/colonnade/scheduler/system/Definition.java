package dev.colonnade.scheduler.system;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.scheduler.ForEach;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.clock.Period;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a system's builder was told. */
public final class Definition {
    /** Sorts by a field, or without one shuffles. */
    public record Ordering(@Nullable Field field, boolean descending) {}

    /** An {@code onEntityEnter} callback and its query, which is null for the body's. */
    public record OnEnter(@Nullable Query query, ForEach.Of0 callback) {}

    public final String name;
    public final Placement placement;

    /** Its own phase or, once it has been put in order, that of its groups. */
    public Phase phase = Phase.UPDATE;

    /** The conditions of its groups, once it has been put in order. */
    public List<GroupGate> gates = List.of();

    public boolean afterCommands;
    public @Nullable Period period;
    public int priority;
    public final Set<String> groups = new LinkedHashSet<>();
    public final List<Query> where = new ArrayList<>();
    public final List<Query> queries = new ArrayList<>();
    public boolean concurrent;
    public boolean requiresSimd;
    public @Nullable Ordering ordering;
    public boolean rollback = true;

    /** The declarations that the world keeps, to be made when the system joins it. */
    public final List<Consumer<SystemBinding>> declarations = new ArrayList<>();

    public final Set<Class<?>> resourcesRead = new LinkedHashSet<>();
    public final Set<Class<?>> resourcesWritten = new LinkedHashSet<>();
    public final Set<Class<?>> services = new LinkedHashSet<>();
    public final List<Reduction<?>> reductions = new ArrayList<>();

    /** The initialisers that have yet to succeed. */
    public final Deque<Function<World, ? extends CompletionStage<?>>> initializers = new ArrayDeque<>();

    public boolean hasInitializer;
    public final List<Consumer<World>> detachers = new ArrayList<>();
    public final List<OnEnter> onEnter = new ArrayList<>();
    public @Nullable Body body;

    /** The system, once it has joined the schedule. */
    public @Nullable LiveSystem live;

    public Definition(String name) {
        this.name = name;
        this.placement = new Placement(name);
    }

    public void moveTo(Phase own) {
        placement.phase = own;
        phase = own;
    }

    SystemBinding.Mode mode() {
        if (body instanceof Body.Updating || body instanceof Body.Columns || (concurrent && visitsRows())) {
            return SystemBinding.Mode.SPLIT;
        }
        // A propagation has a group to itself, and hands its levels to the workers from the calling thread.
        return concurrent && !(body instanceof Body.Propagating)
                ? SystemBinding.Mode.WORKER
                : SystemBinding.Mode.CALLING_THREAD;
    }

    /** Throws if the settings contradict each other. */
    void check() {
        if (body == null && onEnter.isEmpty() && !hasInitializer && detachers.isEmpty()) {
            throw invalid("has no body", "Give it one with update, columns, forEach or run, or remove it.");
        }
        if (mode() == SystemBinding.Mode.SPLIT && !resourcesWritten.isEmpty()) {
            throw invalid(
                    "is split by chunk, so its threads would race to write a resource",
                    "Use a reduction, or a run system.");
        }
        if (requiresSimd && !(body instanceof Body.PerRow || body instanceof Body.Propagating)) {
            throw invalid(
                    "requires SIMD, which only an update, a forEach or a propagate system can be compiled to",
                    "Drop .requireSimd().");
        }
        if (ordering != null && (concurrent || !visitsRows())) {
            throw invalid(
                    "has an order, which only a forEach system on the calling thread can keep",
                    "Make it one, or use the shuffled or sortedBy of a selection in a run system.");
        }
        if (reductions.size() > 1
                && reductions.stream().map(Reduction::resource).distinct().count() < reductions.size()) {
            throw invalid("has two reductions into one resource", "Give each a resource of its own.");
        }
        if (!hasOwnQuery() && !where.isEmpty() && isWhereUnused()) {
            throw invalid(
                    "has a .where(...) that limits neither its body nor an onEntityEnter callback",
                    "Use .query(q) and frame.select(q), or forEach, or put the callback straight after .where(...).");
        }
    }

    /** Throws if the system's result would depend on how a world is cut into shards. */
    void checkShardable(boolean followsChanges) {
        boolean split = mode() == SystemBinding.Mode.SPLIT;
        if (ordering != null || (visitsRows() && !split)) {
            throw unshardable(
                    "visits entities one at a time", "Drop any order, and make it .concurrent() or an update.");
        }
        if (body instanceof Body.Propagating) {
            throw unshardable("propagates down a hierarchy", "Keep what belongs together in one entity.");
        }
        if (mode() == SystemBinding.Mode.WORKER) {
            throw unshardable("runs once, on a worker", "Drop .concurrent().");
        }
        if (followsChanges || !onEnter.isEmpty()) {
            throw unshardable("follows additions, changes or removals, which a hand-over would make", "Emit events.");
        }
        if (split && reductions.stream().anyMatch(Reductions::hasUsersOperator)) {
            throw unshardable("reduces with an operator whose order may matter", "Use sum, min or max.");
        }
    }

    private ColonnadeException unshardable(String problem, String hint) {
        return CoreError.NOT_SHARDABLE.because(
                "System '" + name + "' cannot be sharded, because it " + problem + ".", hint);
    }

    public ColonnadeException invalid(String problem, String hint) {
        return SchedulerError.INVALID_SYSTEM.because("System '" + name + "' " + problem + ".", hint);
    }

    /** Returns whether the body says which entities it is for. */
    public boolean hasOwnQuery() {
        return body != null && !(body instanceof Body.Running);
    }

    private boolean isWhereUnused() {
        return (body != null || !onEnter.isEmpty()) && onEnter.stream().allMatch(entry -> entry.query() != null);
    }

    private boolean visitsRows() {
        return body instanceof Body.Visiting || body instanceof Body.Walking;
    }
}
