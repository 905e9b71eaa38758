/** What the libraries are asked to do, written once for all of them. {@code entt_driver.cpp} is its C++ twin. */
@NullMarked
package dev.colonnade.bench.compare.workload;

import org.jspecify.annotations.NullMarked;
