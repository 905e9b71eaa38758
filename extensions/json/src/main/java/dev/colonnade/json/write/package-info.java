/** From entities to a scene's JSON. */
@NullMarked
package dev.colonnade.json.write;

import org.jspecify.annotations.NullMarked;
