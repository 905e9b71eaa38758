/** What {@code --explore} adds to an example. */
@NullMarked
package dev.colonnade.examples.explore;

import org.jspecify.annotations.NullMarked;
