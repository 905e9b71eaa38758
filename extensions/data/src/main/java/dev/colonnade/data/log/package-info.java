/** Recordings and their charts. */
@NullMarked
package dev.colonnade.data.log;

import org.jspecify.annotations.NullMarked;
