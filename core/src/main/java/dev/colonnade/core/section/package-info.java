/** The state that sibling modules have saved and rewound with a world. */
@NullMarked
package dev.colonnade.core.section;

import org.jspecify.annotations.NullMarked;
