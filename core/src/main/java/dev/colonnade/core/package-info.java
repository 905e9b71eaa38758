/**
 * Entities and their data. Start at {@code World}: components are plain records and enums, stored
 * off the heap with one column per field, and a {@code Query} selects the entities to work on.
 */
@NullMarked
package dev.colonnade.core;

import org.jspecify.annotations.NullMarked;
