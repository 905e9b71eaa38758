/** A million particles that stream from a ring towards three circling attractors. */
@NullMarked
package dev.colonnade.bench.demo;

import org.jspecify.annotations.NullMarked;
