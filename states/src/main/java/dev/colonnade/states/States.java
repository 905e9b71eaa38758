package dev.colonnade.states;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.memory.Varargs;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.facade.StatesFacade;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The state machines of one world. A requested variant takes effect at the start of the next frame. One that
 * {@code FIXED_UPDATE} asked for does so between two fixed steps, if that comes first. One that a state callback asked
 * for waits until a fixed step has seen the present state, unless no such step is coming. Then each
 * machine with a request, in the order installed, takes its new value, despawns the entities scoped to exiting the old
 * variant, runs its exit callbacks, despawns those scoped to entering the new one, and runs its enter callbacks. A
 * callback that throws ends the frame: the new value stays, and later machines keep their requests.
 *
 * <p>Any system, on any worker, may read values, make requests and mark entities without declaring it. A system's
 * requests and marks are commands: they count after its phase, in the order of a serial run, unless it fails.
 * Everything else is for the world's thread. A machine that is not installed is refused with
 * {@link StateError#NOT_REGISTERED}, and a variant that is not the machine's with {@link StateError#INVALID_VARIANT}.
 */
public sealed interface States permits StatesFacade {
    /**
     * Gives machines their defaults in a schedule's world, and returns that world's states. A machine that is already
     * installed is left as it is. Parents and sources are installed ahead of the machines that depend on them.
     *
     * @throws ColonnadeException {@link StateError#ALREADY_DEFINED} if another machine of the world has the name of one
     */
    static States install(Schedule schedule, StateMachine<?>... machines) {
        return StatesFacade.install(schedule, Varargs.copy(machines, "machines"));
    }

    /**
     * Removes a machine's values and callbacks, if it is installed.
     *
     * @throws ColonnadeException {@link StateError#MACHINE_IN_USE}, with nothing changed, while a system, a group, a
     *     pause or another machine depends on it. {@link StateError#COMPONENT_IN_USE} afterwards, while entities have its markers.
     *     Despawn them and try again, or install the machine again, which keeps them.
     */
    void uninstall(StateMachine<?> machine);

    /** Returns the installed machines, in order. */
    List<StateMachine<?>> machines();

    /**
     * Returns the variant that a machine is in.
     *
     * @throws ColonnadeException {@link StateError#INACTIVE} for a sub-state outside its parent's variant
     */
    <S> S current(StateMachine<S> machine);

    /** Returns the variant that a machine is in, unless it is inactive. */
    <S> Optional<S> find(StateMachine<S> machine);

    /** Returns the variant before the last transition: at first, the default. */
    <S> S previous(StateMachine<S> machine);

    /** Returns the variant that was requested and has yet to take effect, if any. */
    <S> Optional<S> requested(StateMachine<S> machine);

    /**
     * Asks for a variant, in place of any earlier request. A request for the current one does nothing.
     *
     * @throws ColonnadeException {@link StateError#FORBIDDEN_MOVE} if the machine's table lacks the move, or it is computed
     */
    <S> void request(StateMachine<S> machine, S variant);

    /** As {@link #request}, but the current variant is exited and entered again, which restarts a level. */
    <S> void requestForced(StateMachine<S> machine, S variant);

    /** Calls back whenever a variant is entered. Callbacks run in registration order and change the world directly. */
    <S> Subscription onEnter(StateMachine<S> machine, S variant, Consumer<World> callback);

    /** Calls back whenever a variant is exited. The machine already has its new value. */
    <S> Subscription onExit(StateMachine<S> machine, S variant, Consumer<World> callback);

    /** Calls back whenever a machine moves from one variant to another, between the exit and the entry. */
    <S> Subscription onTransition(StateMachine<S> machine, S from, S to, Consumer<World> callback);

    /**
     * Marks an entity, or a spawn that has yet to be played back, to be despawned with its descendants when a variant
     * is next exited. It moves no row. An entity has at most one marker per machine.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY}, or {@link StateError#ALREADY_SCOPED} if it has a marker
     *     of this machine
     */
    <S> void despawnOnExit(Entity entity, StateMachine<S> machine, S variant);

    /** Marks all the entities that a selection has now, or none if any has a marker. */
    <S> void despawnOnExit(Selection selection, StateMachine<S> machine, S variant);

    /** As {@link #despawnOnExit(Entity, StateMachine, Object)}, for when the variant is next entered. */
    <S> void despawnOnEnter(Entity entity, StateMachine<S> machine, S variant);

    /** Marks all the entities that a selection has now, or none if any has a marker. */
    <S> void despawnOnEnter(Selection selection, StateMachine<S> machine, S variant);
}
