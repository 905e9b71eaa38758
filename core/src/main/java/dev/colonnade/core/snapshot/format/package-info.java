/** The bytes of a snapshot, as docs/snapshot-format.md specifies them, and the places that hold them. */
@NullMarked
package dev.colonnade.core.snapshot.format;

import org.jspecify.annotations.NullMarked;
