/** Reading a world: by handle, and through selections. */
@NullMarked
package dev.colonnade.core.selection;

import org.jspecify.annotations.NullMarked;
