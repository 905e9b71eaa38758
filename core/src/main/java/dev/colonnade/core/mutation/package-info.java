/** Every structural change. Each reserves all that it needs before it changes anything, and then fires hooks. */
@NullMarked
package dev.colonnade.core.mutation;

import org.jspecify.annotations.NullMarked;
