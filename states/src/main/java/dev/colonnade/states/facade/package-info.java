/** The implementations of the public types. They find out who is calling, and delegate. */
@NullMarked
package dev.colonnade.states.facade;

import org.jspecify.annotations.NullMarked;
