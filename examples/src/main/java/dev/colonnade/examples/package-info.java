/** The entry point of the example simulations. */
@NullMarked
package dev.colonnade.examples;

import org.jspecify.annotations.NullMarked;
