/** The libraries that are compared, one class each. */
@NullMarked
package dev.colonnade.bench.compare.library;

import org.jspecify.annotations.NullMarked;
