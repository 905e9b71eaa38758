/** Edges between entities, kept beside the archetypes so that they never create one. */
@NullMarked
package dev.colonnade.core.relation;

import org.jspecify.annotations.NullMarked;
