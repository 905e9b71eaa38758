/** Walking matched rows, and the guarded views of their columns that users get. */
@NullMarked
package dev.colonnade.core.view;

import org.jspecify.annotations.NullMarked;
