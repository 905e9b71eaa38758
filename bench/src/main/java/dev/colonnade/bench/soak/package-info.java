/** A long run with every feature on, which checks the world against a plain record and watches for leaks. */
@NullMarked
package dev.colonnade.bench.soak;

import org.jspecify.annotations.NullMarked;
