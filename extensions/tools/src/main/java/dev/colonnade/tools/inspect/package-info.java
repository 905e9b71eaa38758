/** The commands that look inside another process: its reports, and its recordings. */
@NullMarked
package dev.colonnade.tools.inspect;

import org.jspecify.annotations.NullMarked;
