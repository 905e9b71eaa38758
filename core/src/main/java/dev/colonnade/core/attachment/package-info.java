/** The data that sibling modules keep about a world and its entities. */
@NullMarked
package dev.colonnade.core.attachment;

import org.jspecify.annotations.NullMarked;
