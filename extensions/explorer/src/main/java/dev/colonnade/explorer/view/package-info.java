/** What the page shows. Each view reads the world between frames, and gives records that are sent as JSON. */
@NullMarked
package dev.colonnade.explorer.view;

import org.jspecify.annotations.NullMarked;
