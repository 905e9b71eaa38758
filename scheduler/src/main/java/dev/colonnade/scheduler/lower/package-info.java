/** Rewrites a graph for vectors: what processors have no instruction for becomes arithmetic with the same bits. */
@NullMarked
package dev.colonnade.scheduler.lower;

import org.jspecify.annotations.NullMarked;
