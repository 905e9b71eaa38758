/** Prefabs, and the flat form in which they and copies of entities are spawned. */
@NullMarked
package dev.colonnade.core.prefab;

import org.jspecify.annotations.NullMarked;
