/** Flame graphs of benchmarks, by async-profiler. */
@NullMarked
package dev.colonnade.bench.profile;

import org.jspecify.annotations.NullMarked;
