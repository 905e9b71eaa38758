/** Which systems may run at the same time. */
@NullMarked
package dev.colonnade.core.conflict;

import org.jspecify.annotations.NullMarked;
