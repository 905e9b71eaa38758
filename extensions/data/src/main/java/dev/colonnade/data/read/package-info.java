/** Matching a table's columns to fields, and converting its cells exactly. */
@NullMarked
package dev.colonnade.data.read;

import org.jspecify.annotations.NullMarked;
