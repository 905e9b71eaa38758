/** A system's work on the rows of a query. */
@NullMarked
package dev.colonnade.core.pass;

import org.jspecify.annotations.NullMarked;
