/** From a scene's JSON to a prefab. */
@NullMarked
package dev.colonnade.json.read;

import org.jspecify.annotations.NullMarked;
