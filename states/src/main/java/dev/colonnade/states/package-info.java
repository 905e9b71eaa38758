/**
 * Three kinds of state machine. In all of them a value is a byte, so a machine has at most 256 variants.
 *
 * <ul>
 *   <li>{@link dev.colonnade.states.States}: one value per world, such as the level, with callbacks and scoped entities.
 *   <li>{@link dev.colonnade.states.StateComponent}: one value per entity, moved by compare-and-set.
 *   <li>{@link dev.colonnade.states.Pushdown}: a stack of behaviours per entity, which are interrupted and resumed.
 * </ul>
 */
@NullMarked
package dev.colonnade.states;

import org.jspecify.annotations.NullMarked;
