/** The same workloads on Colonnade and on other ECS libraries. */
@NullMarked
package dev.colonnade.bench.compare;

import org.jspecify.annotations.NullMarked;
