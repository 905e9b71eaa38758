/** Off-heap memory for Colonnade's other modules. Nothing here is public API. */
@NullMarked
package dev.colonnade.memory;

import org.jspecify.annotations.NullMarked;
