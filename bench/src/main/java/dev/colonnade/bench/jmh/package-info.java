/** JMH benchmarks of Colonnade alone, and the command that runs them. */
@NullMarked
package dev.colonnade.bench.jmh;

import org.jspecify.annotations.NullMarked;
