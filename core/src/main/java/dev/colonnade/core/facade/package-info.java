/** The implementations of the public interfaces, which check that the world may be used and then delegate. */
@NullMarked
package dev.colonnade.core.facade;

import org.jspecify.annotations.NullMarked;
