/** Puts a world's parts together. */
@NullMarked
package dev.colonnade.core.engine;

import org.jspecify.annotations.NullMarked;
