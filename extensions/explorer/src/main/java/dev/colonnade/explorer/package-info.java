/** A web page that shows and edits a running world. Start at {@link dev.colonnade.explorer.Explorer}. */
@NullMarked
package dev.colonnade.explorer;

import org.jspecify.annotations.NullMarked;
