/** Option types that the commands share. */
@NullMarked
package dev.colonnade.bench.cli;

import org.jspecify.annotations.NullMarked;
