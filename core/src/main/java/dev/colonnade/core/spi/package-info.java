/** What the sibling modules build on. Nothing here is public API. */
@NullMarked
package dev.colonnade.core.spi;

import org.jspecify.annotations.NullMarked;
