/** Counting and describing what a world holds, and finding its writes. */
@NullMarked
package dev.colonnade.core.inspect;

import org.jspecify.annotations.NullMarked;
