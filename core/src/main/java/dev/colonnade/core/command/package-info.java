/** Changes recorded for later, and their playback. */
@NullMarked
package dev.colonnade.core.command;

import org.jspecify.annotations.NullMarked;
