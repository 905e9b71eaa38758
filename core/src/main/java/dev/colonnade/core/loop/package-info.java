/** Scalar loops, generated per lambda, so that the JIT inlines the lambda and keeps its records off the heap. */
@NullMarked
package dev.colonnade.core.loop;

import org.jspecify.annotations.NullMarked;
