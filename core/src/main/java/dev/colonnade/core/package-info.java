/**
 * Entities and their data. A {@link World} holds {@link Entity entities}, each with a set of components: plain records
 * and enums, stored off the heap with one column per field. A {@link Query} says which entities to work on, and a
 * {@link Selection} is its live result.
 *
 * {@snippet :
 * import dev.colonnade.core.*;
 *
 * record Health(int points) {}
 * record Enemy() {}
 *
 * void main() {
 *     try (var world = World.create()) {
 *         Entity orc = world.spawn(new Health(10), new Enemy());
 *         world.set(orc, new Health(0));
 *
 *         var later = world.newCommandBuffer();
 *         world.select(Query.all().with(Enemy.class)).forEach(Health.class, (entity, health) -> {
 *             if (health.points() <= 0) later.despawn(entity);
 *         });
 *         later.apply();
 *         IO.println(world.isAlive(orc)); // false
 *     }
 * }
 * }
 *
 * <p>A value that you get is a copy: to change it, set a new one. Spawning, despawning, adding or removing a component
 * and editing an edge are <em>structural changes</em>, which wait in {@link Commands} while an iteration or a system
 * runs.
 *
 * <h2>Where to go next</h2>
 *
 * <ul>
 *   <li>{@link Component} names, validates and stores a type, and names its fields for the loops over {@link Rows}.
 *   <li>A {@link Bundle} stands for several components. {@link Resources} are values that belong to no entity.
 *   <li>{@link Hierarchy} and {@link Edges} connect entities, and a {@link Grid} finds those near a point.
 *   <li>A {@link Snapshot} saves a world, and a {@link Checkpoint} rewinds it.
 * </ul>
 *
 * <h2>Rules for all of the API</h2>
 *
 * <ul>
 *   <li>A world, and all that it returns, belongs to one thread at a time. Handles, queries, descriptors, fields and
 *       relations are immutable, so any thread may share them.
 *   <li>Misuse throws {@link ColonnadeException}, and a refused operation changes nothing. An expected outcome is a
 *       return value. No argument or result is null unless it is marked {@code @Nullable}. A null argument is
 *       refused at once, by name, and changes nothing.
 *   <li>A named module needs {@code opens its.components to dev.colonnade.core;}.
 *   <li>Later versions may add methods and subtypes to sealed types, and constants to enums. The classes that sealed
 *       types permit are not API.
 * </ul>
 */
@NullMarked
package dev.colonnade.core;

import org.jspecify.annotations.NullMarked;
