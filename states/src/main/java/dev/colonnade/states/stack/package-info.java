/** Pushdown machines: their stacks, and the rules for changing them. */
@NullMarked
package dev.colonnade.states.stack;

import org.jspecify.annotations.NullMarked;
