/**
 * Systems and the frames that run them. A {@link Schedule} holds named systems, each described through a
 * {@link SystemBuilder}. The host calls {@link Schedule#advance} once a frame, or {@link Schedule#step} in a simulation.
 *
 * {@snippet :
 * import dev.colonnade.core.*;
 * import dev.colonnade.scheduler.*;
 *
 * record Fuse(float seconds) {}
 *
 * void main() {
 *     try (var world = World.create(); var schedule = Schedule.of(world)) {
 *         Entity bomb = world.spawn(new Fuse(0.1f));
 *         schedule.system("burn").in(Phase.FIXED_UPDATE)
 *                 .update(Fuse.class, (fuse, tick) -> new Fuse(fuse.seconds() - tick.dt()));
 *         schedule.system("explode").forEach(Fuse.class, (entity, fuse, frame) -> {
 *             if (fuse.seconds() <= 0) frame.commands().despawn(entity);
 *         });
 *         schedule.step(10);
 *         IO.println(world.isAlive(bomb)); // false
 *     }
 * }
 * }
 *
 * <h2>Choosing a form</h2>
 *
 * <ul>
 *   <li>{@code update} is a pure function of an entity's components and a {@link Tick}. It runs on every core, and as
 *       SIMD where it can be. Prefer it.
 *   <li>{@code columns} loops over runs of rows by index, on every core.
 *   <li>{@code forEach} and {@code run} are ordinary code on the calling thread. Their {@link Frame} adds commands,
 *       events and services.
 * </ul>
 *
 * <p>Systems run by {@link Phase}, then by {@code before} and {@code after}, then by priority, then in the order of
 * registration. Those on the workers declare all that they touch, so the result is that of this order at any thread
 * count. A system that throws is rolled back. {@link Schedule#explain} shows the plan, and other threads use the
 * {@link Inbox}.
 */
@NullMarked
package dev.colonnade.scheduler;

import org.jspecify.annotations.NullMarked;
