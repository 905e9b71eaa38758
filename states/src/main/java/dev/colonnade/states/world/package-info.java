/** World states: their values, callbacks and scope markers. */
@NullMarked
package dev.colonnade.states.world;

import org.jspecify.annotations.NullMarked;
