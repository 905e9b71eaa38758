/** The commands that look inside another process: its reports, and its recordings. */
@NullMarked
package dev.colonnade.bench.inspect;

import org.jspecify.annotations.NullMarked;
