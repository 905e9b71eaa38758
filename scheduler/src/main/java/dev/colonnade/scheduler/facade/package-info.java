/** The implementations of the public interfaces, which check their arguments and delegate. */
@NullMarked
package dev.colonnade.scheduler.facade;

import org.jspecify.annotations.NullMarked;
