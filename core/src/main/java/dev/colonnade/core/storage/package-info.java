/** Where rows live: chunks, the tables made of them, and the entity table that points into them. */
@NullMarked
package dev.colonnade.core.storage;

import org.jspecify.annotations.NullMarked;
