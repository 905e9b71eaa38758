package dev.colonnade.states;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.SystemBuilder;
import dev.colonnade.states.facade.PushdownBuilder;
import dev.colonnade.states.facade.PushdownFacade;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A stack of states, off the heap, for each entity that has the machine's key: a component, usually a tag. Adding the
 * key gives an entity a stack. Removing it, or despawning, calls {@code leave} from the top down. The machine's system
 * updates the top of each stack, and an empty stack is idle. Unless the system is given an order, the updates come in
 * one that is repeatable, but is not that of the rows.
 *
 * <p>The methods work between frames and inside systems, and their callbacks run at once. A change to a stack counts as
 * a write of the key: it is rolled back, {@code changed} sees it, and a worker system declares {@code writes} for the
 * key and changes only the entity that it is visiting. Reading a stack counts as reading the key. An entity without the
 * key is refused with {@link CoreError#MISSING_COMPONENT}.
 */
public sealed interface Pushdown<S extends Enum<S>> permits PushdownFacade {
    /** Starts describing a machine with a key component and an enum of states. */
    static <S extends Enum<S>> Builder<S> builder(Class<?> key, Class<S> states) {
        return new PushdownBuilder<>(key, states);
    }

    /** Returns the machines that keep stacks in a world, in order of name. */
    static List<Pushdown<?>> installedIn(World world) {
        return PushdownFacade.installedIn(world);
    }

    /** Returns the machine's name, which is also its system's. */
    String name();

    /** Returns the component that gives an entity a stack. */
    Class<?> key();

    /** Returns how many of a selection's entities have each state on top, in the constants' order. */
    Map<S, Integer> count(Selection selection);

    /**
     * Returns the machine's system, to be given a phase, conditions or declarations before the next frame. With
     * {@code concurrent()} the behaviours run on the workers.
     */
    SystemBuilder system();

    /**
     * Suspends the top state, if any, and enters another above it.
     *
     * @throws ColonnadeException {@link StateError#STACK_FULL} or {@link StateError#FORBIDDEN_MOVE}, which leave the
     *     stack as it was
     */
    void push(Entity entity, S state);

    /**
     * Leaves the top state and resumes the one below, if any.
     *
     * @throws ColonnadeException {@link StateError#STACK_EMPTY} if there is no state
     */
    void pop(Entity entity);

    /**
     * Leaves the top state and enters another in its place.
     *
     * @throws ColonnadeException {@link StateError#STACK_EMPTY} or {@link StateError#FORBIDDEN_MOVE}
     */
    void replace(Entity entity, S state);

    /** Returns the state on top, unless the stack is empty. */
    Optional<S> top(Entity entity);

    /** Returns a copy of the stack, from the bottom up. */
    List<S> stack(Entity entity);

    /** Returns the seconds that the top state has been on top, or 0 for an empty stack. */
    float time(Entity entity);

    /** Describes a pushdown machine. */
    sealed interface Builder<S extends Enum<S>> permits PushdownBuilder {
        /** Names the machine and its system; by default, after the enum. */
        Builder<S> named(String name);

        /** Gives a state its behaviour. A state without one stays until other code changes the stack. */
        Builder<S> state(S state, Behaviour<S> behaviour);

        /** Makes a new stack hold a state, entered before its first update or change. By default it is empty. */
        Builder<S> startingIn(S state);

        /** Sets the most states on a stack, from 1 to 127; by default 8. Levels that no stack reaches take no memory. */
        Builder<S> depth(int depth);

        /** Adds a move to the table of what may be pushed over, or replace, a state. Without a table anything may. */
        Builder<S> allowing(S from, S to);

        /**
         * Adds the machine to a schedule's world, and its system to the schedule. A key serves one machine. Once that
         * system is removed or its schedule closed, a machine with the same name, key, enum and depth can be installed,
         * and takes over the stacks.
         *
         * @throws ColonnadeException {@link StateError#ALREADY_DEFINED} if the key serves another machine
         */
        Pushdown<S> install(Schedule schedule);
    }
}
