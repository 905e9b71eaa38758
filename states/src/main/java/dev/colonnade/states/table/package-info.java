/** What all three kinds of machine share: variants as byte indices, and the moves allowed between them. */
@NullMarked
package dev.colonnade.states.table;

import org.jspecify.annotations.NullMarked;
