/** Systems: as they were described, and as they stand with a world. */
@NullMarked
package dev.colonnade.scheduler.system;

import org.jspecify.annotations.NullMarked;
