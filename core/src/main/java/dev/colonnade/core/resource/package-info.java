/** One value per type and world. */
@NullMarked
package dev.colonnade.core.resource;

import org.jspecify.annotations.NullMarked;
