/** The interfaces that sibling modules implement. */
@NullMarked
package dev.colonnade.core.spi;

import org.jspecify.annotations.NullMarked;
