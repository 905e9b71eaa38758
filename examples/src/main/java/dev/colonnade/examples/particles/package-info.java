/** A million particles that stream from a ring towards three circling attractors. */
@NullMarked
package dev.colonnade.examples.particles;

import org.jspecify.annotations.NullMarked;
