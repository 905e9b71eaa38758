/**
 * Three kinds of state machine. In all of them a value is a byte, so a machine has at most 256 variants.
 *
 * <ul>
 *   <li>{@link States}: one value per world, such as the level, with callbacks and scoped entities.
 *   <li>{@link StateComponent}: one value per entity, moved by compare-and-set.
 *   <li>{@link Pushdown}: a stack of behaviours per entity, which are interrupted and resumed.
 * </ul>
 *
 * <p>A {@link StateMachine} describes a world state, and a request takes effect by the start of the next frame:
 *
 * {@snippet :
 * import dev.colonnade.core.World;
 * import dev.colonnade.scheduler.Schedule;
 * import dev.colonnade.states.*;
 *
 * enum Screen { MENU, LEVEL }
 * record Enemy() {}
 *
 * static final StateMachine<Screen> SCREEN = StateMachine.of(Screen.class);
 *
 * void main() {
 *     try (var world = World.create(); var schedule = Schedule.of(world)) {
 *         var states = States.install(schedule, SCREEN);
 *         states.onEnter(SCREEN, Screen.LEVEL, w -> states.despawnOnExit(w.spawn(new Enemy()), SCREEN, Screen.LEVEL));
 *
 *         states.request(SCREEN, Screen.LEVEL);
 *         schedule.step(1);
 *         IO.println(world.stats().entities()); // 1
 *         states.request(SCREEN, Screen.MENU);
 *         schedule.step(1);
 *         IO.println(world.stats().entities()); // 0
 *     }
 * }
 * }
 *
 * <p>All three are rolled back with a failed system, and are part of snapshots and checkpoints.
 */
@NullMarked
package dev.colonnade.states;

import org.jspecify.annotations.NullMarked;
