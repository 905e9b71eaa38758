/** What the libraries are asked to do, written once for all of them. {@code src/main/cpp} has its C++ twin. */
@NullMarked
package dev.colonnade.bench.compare.workload;

import org.jspecify.annotations.NullMarked;
