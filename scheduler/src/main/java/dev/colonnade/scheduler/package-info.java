/** Systems and the frames that run them. Start at {@code Schedule}. */
@NullMarked
package dev.colonnade.scheduler;

import org.jspecify.annotations.NullMarked;
