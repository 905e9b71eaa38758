/** Queries, and matching them against one world's archetypes and rows. */
@NullMarked
package dev.colonnade.core.query;

import org.jspecify.annotations.NullMarked;
