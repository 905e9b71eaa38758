/** Entities as JSON: a {@link Scene} loads as a prefab or into a world, and a {@link SceneWriter} writes one. */
@NullMarked
package dev.colonnade.json;

import org.jspecify.annotations.NullMarked;
