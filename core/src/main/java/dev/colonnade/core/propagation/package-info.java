/** Computing a component down a hierarchy. */
@NullMarked
package dev.colonnade.core.propagation;

import org.jspecify.annotations.NullMarked;
