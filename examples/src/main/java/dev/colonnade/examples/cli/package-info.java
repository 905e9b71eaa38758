/** The options and the timing that the simulations' commands share. */
@NullMarked
package dev.colonnade.examples.cli;

import org.jspecify.annotations.NullMarked;
