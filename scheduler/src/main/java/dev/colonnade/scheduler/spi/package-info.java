/** What the sibling modules need beyond the public API. It is not a promise. */
@NullMarked
package dev.colonnade.scheduler.spi;

import org.jspecify.annotations.NullMarked;
