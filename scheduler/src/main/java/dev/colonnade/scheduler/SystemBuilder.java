package dev.colonnade.scheduler;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Rows;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.facade.SystemBuilderFacade;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Describes a system: one body, and settings in any order, but for {@link #onEntityEnter}, which follows its query.
 * It needs no closing call: the system joins the schedule when the next frame starts, and the builder then refuses
 * further settings.
 *
 * <p>{@code update} and {@code columns} systems run on the workers, a chunk at a time, and must declare all that they
 * touch. {@code forEach} and {@code run} systems stay on the calling thread and may touch anything, unless they are
 * made {@link #concurrent}. An undeclared access fails the system with {@link CoreError#UNDECLARED_ACCESS}.
 *
 * <p>A second body, or settings that contradict the body, are refused with {@link SchedulerError#INVALID_SYSTEM}, at
 * the latest when the system joins.
 */
public sealed interface SystemBuilder permits SystemBuilderFacade {
    /** Sets the phase; by default that of its groups, or else {@link Phase#UPDATE}. */
    SystemBuilder in(Phase phase);

    /** Sets the priority; by default 0. Within a phase, higher runs first, then the order of registration. */
    SystemBuilder priority(int priority);

    /**
     * Runs the system before some systems, or all those of some groups, whatever the priorities. They may be added later,
     * up to the next frame. That fails with {@link SchedulerError#UNKNOWN_SYSTEM} for an unknown name, and with
     * {@link SchedulerError#INVALID_ORDER} for a cycle or an order that the phases contradict.
     */
    SystemBuilder before(String... names);

    /** As {@link #before}, the other way round. */
    SystemBuilder after(String... names);

    /** Plays the phase's commands so far ahead of this system's place, whether or not it then runs. */
    SystemBuilder afterCommands();

    /**
     * Runs the system only in every n-th fixed step or, in another phase, frame. Its {@code dt} is that of all n.
     *
     * @throws dev.colonnade.core.ColonnadeException {@link CoreError#INVALID_ARGUMENT} unless it is 1 or more
     */
    SystemBuilder every(int steps);

    /**
     * Runs the system only in a fixed step or a frame that reaches a multiple of some scaled seconds. Its {@code dt} is
     * those seconds, times the number of multiples reached.
     *
     * @throws dev.colonnade.core.ColonnadeException {@link CoreError#INVALID_ARGUMENT} unless it is finite and at least a microsecond
     */
    SystemBuilder everySeconds(double seconds);

    /** Adds the system to a group. It is skipped while any of its groups is disabled. */
    SystemBuilder group(String name);

    /** Skips the system unless a condition holds. All of several must. */
    SystemBuilder runIf(Predicate<World> condition);

    /** Limits the body's query, and so the entities that the body and its {@link #onEntityEnter} are called for. */
    SystemBuilder where(Query query);

    /** Declares a query that the system passes to {@link Frame#select}, or that an {@link #onEntityEnter} follows. */
    SystemBuilder query(Query query);

    /**
     * Makes a {@code forEach} or {@code run} system a worker system. For {@code propagate}, it says that the rules may
     * be called on any thread and in any order that puts parents first.
     */
    SystemBuilder concurrent();

    /**
     * Makes a calling-thread {@code forEach} system visit its entities in a random order, so that none is always first.
     * The order depends on the world's seed, the step and the system's name.
     */
    SystemBuilder shuffled();

    /**
     * Makes a calling-thread {@code forEach} system visit only entities that have a field, in the order that
     * {@link dev.colonnade.core.Selection#sortedBy} gives them at the start of each run.
     */
    SystemBuilder sortedBy(Field field);

    /** As {@link #sortedBy}, with the greatest value first. */
    SystemBuilder sortedByDescending(Field field);

    /**
     * Makes the next frame fail, before any system runs, if this system's lambda cannot be compiled to
     * vector code or SIMD is off. It still starts scalar, until the JIT has compiled that code.
     */
    SystemBuilder requireSimd();

    /**
     * Says whether a failure undoes the system's writes. By default it does, for which they are copied first.
     * A calling-thread {@code run} system without rollback may also change
     * the world's structure directly.
     */
    SystemBuilder rollback(boolean undo);

    /**
     * Says whether the system's first run after a checkpoint's rewind is shown what the rewind did: removals for what
     * vanished, {@code added} and {@link #onEntityEnter} for what came back, and everything as {@code changed}. That
     * suits a system that mirrors the world outside it. What it writes to the world from these is not replayed exactly.
     * By default it holds for a {@link Phase#RENDER} system that has rollback and neither declares nor makes a write.
     */
    SystemBuilder seesRewinds(boolean sees);

    /** Declares components that the system reads by handle on the entity that it is visiting. */
    SystemBuilder reads(Class<?>... components);

    /** Declares components that the system replaces with {@link Frame#set}. */
    SystemBuilder writes(Class<?>... components);

    /** Declares components that the system reads on any entity. A worker system cannot also write them. */
    SystemBuilder looksUp(Class<?>... components);

    /** Declares resources that the system reads and does not mutate. */
    SystemBuilder readsResource(Class<?>... resources);

    /** Declares resources that the system replaces or mutates. A system that is split by chunk uses a reduction. */
    SystemBuilder writesResource(Class<?>... resources);

    /** Declares event types that the system reads. They are kept for it, as {@link dev.colonnade.core.Event} says. */
    SystemBuilder readsEvents(Class<?>... events);

    /** Declares components whose removals the system reads. */
    SystemBuilder readsRemovals(Class<?>... components);

    /** Declares event types that the system emits. */
    SystemBuilder emits(Class<?>... events);

    /** Declares services. A frame fails before any system runs if one is missing. */
    SystemBuilder needs(Class<?>... services);

    /** Declares reductions that the system gives values to. */
    SystemBuilder reduces(Reduction<?>... reductions);

    /** Calls back once, before the system's first run. The callback changes the world directly. */
    SystemBuilder onInitialize(Consumer<World> callback);

    /** As {@link #onInitialize}, for a callback whose result is awaited before the next one is called. */
    SystemBuilder onInitializeAsync(Function<World, ? extends CompletionStage<?>> callback);

    /** Calls back once, when the system is removed or the schedule closes. */
    SystemBuilder onDetach(Consumer<World> callback);

    /**
     * Calls back before the body, on the calling thread, for each entity that matches and did not at the last run.
     * The callback belongs to the query that was declared last before it: one from {@link #query}, or the body's,
     * which {@link #where} is part of. With none before it, it belongs to the body's. A {@code run} system without
     * {@code where} has its first {@code query} in that place.
     */
    SystemBuilder onEntityEnter(ForEach.Of0 callback);

    /** Sets the body: replaces a component, or a bundle's, by a pure function of it. */
    <A> SystemBuilder update(Class<A> a, Update.Of1<A> body);

    /** Sets the body: replaces the first type by a pure function of both. */
    <A, B> SystemBuilder update(Class<A> a, Class<B> b, Update.Of2<A, B> body);

    /** Sets the body: replaces the first type by a pure function of all three. */
    <A, B, C> SystemBuilder update(Class<A> a, Class<B> b, Class<C> c, Update.Of3<A, B, C> body);

    /** Sets the body: works on the columns that a query reads and writes, a run of rows at a time. */
    SystemBuilder columns(Query query, BiConsumer<Rows, Frame> body);

    /** Sets the body: visits each entity. */
    SystemBuilder forEach(ForEach.Of0 body);

    /** Sets the body: visits each entity that has a component, or a bundle's. */
    <A> SystemBuilder forEach(Class<A> a, ForEach.Of1<A> body);

    /** Sets the body: visits each entity that has two components or bundles. */
    <A, B> SystemBuilder forEach(Class<A> a, Class<B> b, ForEach.Of2<A, B> body);

    /** Sets the body: visits each entity that has three components or bundles. */
    <A, B, C> SystemBuilder forEach(Class<A> a, Class<B> b, Class<C> c, ForEach.Of3<A, B, C> body);

    /** Sets the body: runs once, even if the system's queries are empty. */
    SystemBuilder run(Consumer<Frame> body);

    /**
     * Sets the body: computes a component or a bundle down a hierarchy, parents first, in the subtrees below an entity
     * whose components or parent changed. It covers the entities with both types that match {@link #where}, disabled
     * ones too. If both rules are found to have no effect, or the system is {@link #concurrent}, it runs a level at a
     * time on the workers. Otherwise it runs depth-first on the calling thread.
     *
     * @param root computes the global value of an entity whose parent is not covered
     * @param child computes a global value from the parent's and the entity's own local one
     */
    <G, L> SystemBuilder propagate(
            Relation hierarchy,
            Class<G> global,
            Class<L> local,
            Propagate.Root<L, G> root,
            Propagate.Child<G, L> child);

    /**
     * As {@link #propagate(Relation, Class, Class, Propagate.Root, Propagate.Child)}, for rules that are held as plain
     * functions. The code of such a lambda cannot be found, so it is not lifted.
     */
    <G, L> SystemBuilder propagate(
            Relation hierarchy, Class<G> global, Class<L> local, Function<L, G> root, BiFunction<G, L, G> child);
}
