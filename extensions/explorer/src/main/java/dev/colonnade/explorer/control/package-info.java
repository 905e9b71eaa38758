/** Reaching the world's thread, pausing it, and changing its world. */
@NullMarked
package dev.colonnade.explorer.control;

import org.jspecify.annotations.NullMarked;
