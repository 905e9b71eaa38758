/** State components: compare-and-set over an enum component. */
@NullMarked
package dev.colonnade.states.component;

import org.jspecify.annotations.NullMarked;
