/** Replacing files, and exporting snapshots. */
@NullMarked
package dev.colonnade.data.write;

import org.jspecify.annotations.NullMarked;
